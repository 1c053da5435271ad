// This process, its environment and its child processes, on POSIX.
#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>

#include "base/messages.h"
#include "base/posix/posix.h"

extern char** environ;  // Only Linux's headers declare it.

namespace hullcheck::os {
namespace {

Path user_folder(const char* variable, const char* under_home) {
  const char* chosen = std::getenv(variable);
  if (chosen != nullptr && *chosen == '/') return Path(chosen) / "hullcheck";
  if (const Path home = home_folder(); !home.empty()) return home / under_home / "hullcheck";
  return std::filesystem::temp_directory_path() / ("hullcheck-" + std::to_string(getuid())) / under_home;
}

// An argv array that points into `arguments`.
std::vector<char*> pointers_to(const std::vector<std::string>& arguments) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) pointers.push_back(const_cast<char*>(argument.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

// Marks both ends close-on-exec, so that no child process holds the channel open.
void keep_to_ourselves(const std::array<int, 2>& ends) {
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
}

}  // namespace

void prepare_process() {}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool write_text(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

Path state_folder() { return user_folder("XDG_STATE_HOME", ".local/state"); }
Path cache_folder() { return user_folder("XDG_CACHE_HOME", ".cache"); }

Path home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr && *home == '/' ? home : "";
}

void* load_function(const Path& library, const char* name) {
  // A bare name would be searched for in the system's folders.
  void* loaded = dlopen((current_folder() / library).c_str(), RTLD_NOW | RTLD_LOCAL);
  void* function = loaded != nullptr ? dlsym(loaded, name) : nullptr;
  if (function != nullptr) return function;
  const char* cause = dlerror();
  throw std::runtime_error(cause != nullptr ? cause : "cannot load " + text_of(library));
}

void set_environment(const char* name, const char* value) { setenv(name, value, 1); }

ProgramResult run_program(const std::vector<std::string>& arguments, bool capture, const Path& input) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) fail("cannot run " + arguments.front());
  keep_to_ourselves(ends);
  const Descriptor from_child(ends[0]);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input.empty() ? "/dev/null" : input.c_str(),
                                   O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, capture ? ends[1] : STDERR_FILENO, STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments.front().c_str(), &actions, nullptr,
                                 pointers_to(arguments).data(), environ);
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

bool open_in_browser(const std::string& address) {
  // The launcher may not return until the browser is closed, so it is left running in the background.
  constexpr const char* script = R"(for launcher in "$BROWSER" xdg-open open; do
    if command -v "$launcher" >/dev/null; then "$launcher" "$1" >/dev/null 2>&1 & exit 0; fi
  done; exit 1)";
  return run_program({"sh", "-c", script, "sh", address}).code == 0;
}

struct Worker::Process {
  pid_t id = -1;
  Descriptor channel{-1};
  std::string unsent;
  std::string received;

  // A failure here means that the channel is full, or that the worker has died, which `receive` reports.
  void flush() {
    if (unsent.empty()) return;
    const ssize_t count = ::send(channel.number, unsent.data(), unsent.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    unsent.erase(0, std::max<ssize_t>(count, 0));
  }
};

Worker::Worker() : process_(std::make_unique<Process>()) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) fail("cannot start a worker");
  keep_to_ourselves(ends);
  const Descriptor their_end(ends[1]);
  process_->channel.number = ends[0];
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO})
    posix_spawn_file_actions_adddup2(&actions, their_end.number, stream);
  const int error = posix_spawn(&process_->id, program_for_workers().c_str(), &actions, nullptr,
                                pointers_to({own_program(), std::string(worker_flag)}).data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  if (error != 0) fail("cannot start a worker");
}

Worker::~Worker() { stop(); }

void Worker::send(std::string_view request) {
  append_message(process_->unsent, request);
  process_->flush();
}

bool Worker::receive(const std::function<void(std::string)>& take) {
  process_->flush();
  bool alive = true;
  for (pollfd channel{process_->channel.number, POLLIN, 0}; alive && poll(&channel, 1, 0) > 0;)
    alive = read_some(channel.fd, process_->received);
  take_messages(process_->received, take);
  return alive;
}

double cpu_seconds() { return cpu_seconds_of(getpid()); }

double Worker::cpu_seconds() const { return process_->id > 0 ? cpu_seconds_of(process_->id) : 0; }

Worker::End Worker::stop() {
  if (process_->id <= 0) return {};
  int status = 0;
  kill(process_->id, SIGKILL);
  waitpid(std::exchange(process_->id, -1), &status, 0);
  if (WIFSIGNALED(status)) return {false, strsignal(WTERMSIG(status))};
  return {WEXITSTATUS(status) == out_of_memory_code, "exit code " + std::to_string(WEXITSTATUS(status))};
}

void Worker::wait_for_any(const std::vector<const Worker*>& workers, std::chrono::milliseconds longest) {
  std::vector<pollfd> channels;
  channels.reserve(workers.size());
  for (const Worker* worker : workers)
    channels.push_back({worker->process_->channel.number,
                        worker->process_->unsent.empty() ? short{POLLIN} : short{POLLIN | POLLOUT}, 0});
  poll(channels.data(), channels.size(), static_cast<int>(longest.count()));
}

void serve(const std::function<std::string(std::string_view)>& answer) {
  prepare_worker();
  // The parent process has already died.
  if (pollfd channel{STDIN_FILENO, 0, 0}; poll(&channel, 1, 0) > 0) _exit(EXIT_SUCCESS);
  // Anything that a library prints must stay out of the replies.
  const int replies = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  answer_requests([](std::string& requests) { return read_some(STDIN_FILENO, requests); },
                  [&](std::string_view reply) { return write_all(replies, reply); }, answer);
}

}  // namespace hullcheck::os
