#include "audit/os.h"

#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <span>
#include <utility>

namespace hullcheck::os {
namespace {

[[noreturn]] void fail(const std::string& doing) {
  throw std::system_error(errno, std::generic_category(), doing);
}

struct Descriptor {
  int number = -1;

  explicit Descriptor(int descriptor) : number(descriptor) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number >= 0) close(number);
  }
};

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
  return true;
}

// False at the end of the stream.
bool read_some(int descriptor, std::string& bytes) {
  std::array<char, 1 << 16> block;  // Filled by the read.
  const ssize_t count = read(descriptor, block.data(), block.size());
  bytes.append(block.data(), std::max<ssize_t>(count, 0));
  return count > 0 || (count < 0 && errno == EINTR);
}

Path user_folder(const char* variable, const char* under_home) {
  const char* chosen = std::getenv(variable);
  if (chosen != nullptr && *chosen == '/') return Path(chosen) / "hullcheck";
  const char* home = std::getenv("HOME");
  if (home != nullptr && *home == '/') return Path(home) / under_home / "hullcheck";
  return std::filesystem::temp_directory_path() / ("hullcheck-" + std::to_string(getuid())) / under_home;
}

// As many as can be listed: processes come and go.
std::vector<Path> entries_of(const Path& folder) {
  std::vector<Path> paths;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    paths.push_back(entry->path());
  return paths;
}

int uninterrupted_depth = 0;

void hold_signals(int how) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, signal);
  sigprocmask(how, &signals, nullptr);
}

constexpr int out_of_memory_code = 99;

[[noreturn]] void serve(int channel, const std::function<std::string(size_t)>& answer) {
  // Memory that one file frees is kept for the next, rather than being faulted in again.
  constexpr int kept_bytes = 32 << 20;
  mallopt(M_MMAP_THRESHOLD, kept_bytes);
  mallopt(M_TRIM_THRESHOLD, kept_bytes);
  std::set_new_handler([] { _exit(out_of_memory_code); });
  try {
    for (size_t request = 0; recv(channel, &request, sizeof request, MSG_WAITALL) == sizeof request;) {
      std::string reply = answer(request);
      const size_t size = reply.size();
      if (!write_all(channel, reply.insert(0, reinterpret_cast<const char*>(&size), sizeof size))) break;
    }
  } catch (const std::bad_alloc&) {
    _exit(out_of_memory_code);
  } catch (...) {
    _exit(EXIT_FAILURE);
  }
  _exit(EXIT_SUCCESS);
}

// The linker's notes hold a hash of each binary's content.
int add_build_notes(dl_phdr_info* binary, size_t /*size*/, void* notes) {
  for (const auto& segment : std::span(binary->dlpi_phdr, binary->dlpi_phnum)) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
    const auto* start = reinterpret_cast<const char*>(binary->dlpi_addr + segment.p_vaddr);
    if (segment.p_type == PT_NOTE) static_cast<std::string*>(notes)->append(start, segment.p_memsz);
  }
  return 0;
}

}  // namespace

Path cache_folder() { return user_folder("XDG_CACHE_HOME", ".cache"); }

size_t usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

const std::string& build_id() {
  static const std::string id = [] {
    std::string notes;
    dl_iterate_phdr(add_build_notes, &notes);
    return std::to_string(std::hash<std::string>()(notes));
  }();
  return id;
}

Worker::Worker(const std::function<std::string(size_t)>& answer) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail("cannot start a worker");
  const pid_t parent = getpid();
  process_ = fork();
  if (process_ == 0) {
    close(ends[0]);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) _exit(EXIT_FAILURE);
    serve(ends[1], answer);
  }
  close(ends[1]);
  channel_ = ends[0];
  if (process_ < 0) fail("cannot start a worker");
}

Worker::~Worker() {
  stop();
  close(channel_);
}

// A failure here means that it has died, which receive reports.
void Worker::send(size_t request) const { ::send(channel_, &request, sizeof request, MSG_NOSIGNAL); }

bool Worker::receive(const std::function<void(std::string)>& take) {
  bool alive = true;
  for (pollfd channel{channel_, POLLIN, 0}; alive && poll(&channel, 1, 0) > 0;)
    alive = read_some(channel_, received_);
  for (size_t size = 0; received_.size() >= sizeof size; received_.erase(0, sizeof size + size)) {
    std::memcpy(&size, received_.data(), sizeof size);
    if (received_.size() - sizeof size < size) break;
    take(received_.substr(sizeof size, size));
  }
  return alive;
}

Worker::End Worker::stop() {
  if (process_ <= 0) return {};
  int status = 0;
  kill(process_, SIGKILL);
  waitpid(std::exchange(process_, -1), &status, 0);
  if (WIFSIGNALED(status)) return {false, strsignal(WTERMSIG(status))};
  return {WEXITSTATUS(status) == out_of_memory_code, "exit code " + std::to_string(WEXITSTATUS(status))};
}

void Worker::wait_for_any(const std::vector<const Worker*>& workers, std::chrono::milliseconds longest) {
  std::vector<pollfd> channels;
  channels.reserve(workers.size());
  for (const Worker* worker : workers) channels.push_back({worker->channel_, POLLIN, 0});
  poll(channels.data(), channels.size(), static_cast<int>(longest.count()));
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

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

Path state_folder() { return user_folder("XDG_STATE_HOME", ".local/state"); }

bool is_writable(const Path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && (status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) != 0 &&
         access(path.c_str(), W_OK) == 0;
}

StagedFile::StagedFile(Path target, std::string_view bytes, bool durable)
    : target_(std::move(target)), durable_(durable) {
  static unsigned serial = 0;
  const Path temporary = target_.parent_path() /
                         (".hullcheck-" + std::to_string(getpid()) + "-" + std::to_string(++serial) + ".tmp");
  unlink(temporary.c_str());  // Left by a killed process that had our number.
  const Descriptor file(open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file.number < 0) fail("cannot write " + target_.string());
  struct stat old {};
  if (stat(target_.c_str(), &old) == 0) {
    // Only an administrator can give a file away; anyone else keeps its group if they can.
    if (fchown(file.number, old.st_uid, old.st_gid) != 0) std::ignore = fchown(file.number, -1, old.st_gid);
    fchmod(file.number, old.st_mode & 07777);
  }
  if (!write_all(file.number, bytes) || (durable && fsync(file.number) != 0)) {
    const int cause = errno;
    unlink(temporary.c_str());
    errno = cause;
    fail("cannot write " + target_.string());
  }
  temporary_ = temporary;
}

StagedFile::StagedFile(StagedFile&& other) noexcept
    : target_(std::move(other.target_)),
      temporary_(std::exchange(other.temporary_, {})),
      durable_(other.durable_) {}

StagedFile::~StagedFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void StagedFile::commit() {
  if (rename(temporary_.c_str(), target_.c_str()) != 0) fail("cannot replace " + target_.string());
  temporary_.clear();
  // Renames must reach the disk in order, or a power cut could pair a new file with an old side file.
  if (durable_) fsync(Descriptor(open((target_.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC)).number);
}

void write_file(const Path& path, std::string_view bytes) {
  std::error_code error;
  if (exists(path, error) && !is_regular_file(path, error)) {
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (file.number < 0 || !write_all(file.number, bytes)) fail("cannot write " + path.string());
    return;
  }
  if (path.has_parent_path()) create_directories(path.parent_path(), error);
  const Uninterrupted guard;
  StagedFile(is_symlink(path, error) ? weakly_canonical(path) : path, bytes).commit();
}

Uninterrupted::Uninterrupted() {
  std::signal(SIGXFSZ, SIG_IGN);
  if (uninterrupted_depth++ == 0) hold_signals(SIG_BLOCK);
}

Uninterrupted::~Uninterrupted() {
  if (--uninterrupted_depth == 0) hold_signals(SIG_UNBLOCK);
}

std::string stamp_of(const Path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return "absent;";
  const std::array<int64_t, 6> facts{static_cast<int64_t>(status.st_ino),
                                     status.st_size,
                                     status.st_mtim.tv_sec,
                                     status.st_mtim.tv_nsec,
                                     status.st_ctim.tv_sec,
                                     status.st_ctim.tv_nsec};
  return {reinterpret_cast<const char*>(facts.data()), sizeof facts};
}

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

ScratchFolder::ScratchFolder() {
  std::string name = canonical(std::filesystem::temp_directory_path()) / "hullcheck-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) fail("cannot make " + name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code error;
  remove_all(path_, error);
}

Path own_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

void set_environment(const char* name, const char* value) { setenv(name, value, 1); }

ProgramResult run_program(const std::vector<std::string>& arguments, bool capture, const Path& input) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) pointers.push_back(const_cast<char*>(argument.c_str()));
  pointers.push_back(nullptr);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail("cannot run " + arguments.front());
  const Descriptor from_child(ends[0]);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input.empty() ? "/dev/null" : input.c_str(),
                                   O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, capture ? ends[1] : STDERR_FILENO, STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, pointers.front(), &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) return {could_not_start, {}};

  ProgramResult result;
  while (read_some(from_child.number, result.output)) {
  }
  int status = 0;
  waitpid(child, &status, 0);
  result.code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return result;
}

}  // namespace hullcheck::os
