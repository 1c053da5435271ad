// The parts of the operating system layer that are specific to Linux.
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <csignal>
#include <fstream>

#include "base/posix/posix.h"

namespace hullcheck::os {
namespace {

// The linker's notes hold a hash of each binary's content.
int add_build_notes(dl_phdr_info* binary, size_t /*size*/, void* notes) {
  for (const auto& segment : std::span(binary->dlpi_phdr, binary->dlpi_phnum)) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
    const auto* start = reinterpret_cast<const char*>(binary->dlpi_addr + segment.p_vaddr);
    if (segment.p_type == PT_NOTE) static_cast<std::string*>(notes)->append(start, segment.p_memsz);
  }
  return 0;
}

// The files that any process we may inspect has open for writing, with links resolved.
std::set<Path> files_open_for_writing() {
  std::set<Path> files;
  for (const Path& process : entries_of("/proc")) {
    for (const Path& link : entries_of(process / "fd")) {
      // The link's own permissions show how the file was opened.
      struct stat status {};
      std::error_code error;
      if (lstat(link.c_str(), &status) == 0 && (status.st_mode & S_IWUSR) != 0)
        files.insert(read_symlink(link, error));
    }
  }
  files.erase(Path());
  return files;
}

}  // namespace

size_t usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

double cpu_seconds_of(pid_t process) {
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0) return 0;
  return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
}

const std::string& build_id() {
  static const std::string id = [] {
    std::string notes;
    dl_iterate_phdr(add_build_notes, &notes);
    return std::to_string(std::hash<std::string>()(notes));
  }();
  return id;
}

Path own_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

Path own_binary() {
  Dl_info info{};
  link_map* binary = nullptr;
  dladdr1(reinterpret_cast<void*>(&own_binary), &info, reinterpret_cast<void**>(&binary), RTLD_DL_LINKMAP);
  const bool is_library = binary != nullptr && *binary->l_name != '\0';  // The program's entry has no name.
  return is_library ? real_path(binary->l_name) : own_program();
}

// This path still refers to the running build after an upgrade has replaced the program's file.
Path program_for_workers() { return "/proc/self/exe"; }

void prepare_worker() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_NAME, "hullcheck");
  // Keep the memory freed after one asset for the next, to avoid page faults.
  constexpr int kept_bytes = 32 << 20;
  mallopt(M_MMAP_THRESHOLD, kept_bytes);
  mallopt(M_TRIM_THRESHOLD, kept_bytes);
}

void limit_memory(size_t megabytes) {
  static const size_t held = [] {
    size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    return pages * sysconf(_SC_PAGESIZE);
  }();
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  limit.rlim_cur = std::min<rlim_t>(held + (megabytes << 20U), limit.rlim_max);
  setrlimit(RLIMIT_AS, &limit);
}

bool exchange_names(const Path& a, const Path& b) {
  return renameat2(AT_FDCWD, a.c_str(), AT_FDCWD, b.c_str(), RENAME_EXCHANGE) == 0;
}

std::array<timespec, 2> times_of(const struct stat& status) { return {status.st_mtim, status.st_ctim}; }

std::set<Path> those_open_for_writing(std::set<Path> files) {
  if (files.empty()) return files;
  const std::set<Path> open = files_open_for_writing();
  std::erase_if(files, [&](const Path& file) { return !open.contains(real_path(file)); });
  return files;
}

bool is_open_for_writing(const Path& path) {
  // Linux refuses a read lease on a file that is open for writing. Asking for one is far quicker than
  // searching every process.
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  fcntl(file.number, F_SETSIG, SIGURG);  // The usual signal for a broken lease would end the process.
  return fcntl(file.number, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN &&
         !those_open_for_writing({path}).empty();
}

}  // namespace hullcheck::os
