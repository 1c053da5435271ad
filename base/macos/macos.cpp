// The parts of the operating system layer that are specific to macOS.
#include <dlfcn.h>
#include <libproc.h>
#include <mach/mach_time.h>
#include <sys/event.h>

#include <thread>

#include "base/posix/posix.h"

namespace hullcheck::os {

size_t usable_cores() { return std::max(1U, std::thread::hardware_concurrency()); }

double cpu_seconds_of(pid_t process) {
  proc_taskinfo task{};
  if (proc_pidinfo(process, PROC_PIDTASKINFO, 0, &task, sizeof task) <= 0) return 0;
  mach_timebase_info_data_t tick{};
  mach_timebase_info(&tick);
  return 1e-9 * static_cast<double>(task.pti_total_user + task.pti_total_system) * tick.numer / tick.denom;
}

const std::string& build_id() {
  static const std::string id = stamp_of(own_binary());
  return id;
}

Path own_program() {
  std::array<char, PROC_PIDPATHINFO_MAXSIZE> name{};
  if (proc_pidpath(getpid(), name.data(), name.size()) <= 0) fail("cannot find the program's own file");
  return name.data();
}

Path own_binary() {
  Dl_info info{};
  return dladdr(reinterpret_cast<void*>(&own_binary), &info) != 0 ? real_path(info.dli_fname) : own_program();
}

Path program_for_workers() { return own_program(); }

void prepare_worker() {
  std::thread([run = getppid()] {
    struct kevent end {};
    EV_SET(&end, run, EVFILT_PROC, EV_ADD, NOTE_EXIT, 0, nullptr);
    kevent(kqueue(), &end, 1, &end, 1, nullptr);
    _exit(EXIT_SUCCESS);
  }).detach();
}

// macOS does not enforce a limit on a process's address space.
void limit_memory(size_t /*megabytes*/) {}

bool exchange_names(const Path& a, const Path& b) {
  return renamex_np(a.c_str(), b.c_str(), RENAME_SWAP) == 0;
}

std::array<timespec, 2> times_of(const struct stat& status) {
  return {status.st_mtimespec, status.st_ctimespec};
}

// macOS reports who has a file open but not in which mode, so readers count too.
bool is_open_for_writing(const Path& path) {
  pid_t holder = 0;
  return proc_listpidspath(PROC_ALL_PIDS, 0, path.c_str(), PROC_LISTPIDSPATH_EXCLUDE_EVTONLY, &holder,
                           sizeof holder) > 0;
}

std::set<Path> those_open_for_writing(std::set<Path> files) {
  std::erase_if(files, [](const Path& file) { return !is_open_for_writing(file); });
  return files;
}

}  // namespace hullcheck::os
