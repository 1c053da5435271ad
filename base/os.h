// Writing files safely, and processes: what the standard library lacks. base/posix and base/windows each
// define it, and disk.h too. Failures throw std::system_error, with the file's name.
#pragma once

#include <chrono>
#include <cstdio>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/disk.h"

namespace hullcheck::os {

#ifdef _WIN32
constexpr bool is_windows = true;
#else
constexpr bool is_windows = false;
#endif

void prepare_process();  // The program calls this first.

bool is_terminal(std::FILE* stream);  // One that shows colours.

// UTF-8, at once. False if it could not all be written.
bool write_text(std::FILE* stream, std::string_view text);

std::string environment(const char* name);                  // Empty if it is not set.
void set_environment(const char* name, const char* value);  // For the programs that we run.

// Our own folder for what the user would miss, such as undo records.
Path state_folder();
Path cache_folder();
Path home_folder();  // The user's own; empty if there is none.

size_t usable_cores();

// Differs between any two builds of the program, or of the libraries that it has loaded.
const std::string& build_id();

// False for a file marked read-only, even for an administrator.
bool is_writable(const Path& path);

// New content, safely on disk beside its target, with the target's permissions. Whatever is at `path()` when
// this goes is deleted.
class StagedFile {
 public:
  StagedFile(Path target, std::string_view bytes, bool durable = true);
  StagedFile(StagedFile&& other) noexcept;
  StagedFile& operator=(StagedFile&&) = delete;
  ~StagedFile();

  const Path& path() const { return temporary_; }

  void replace_target();  // What was there is lost.
  bool create_target();   // False, with nothing done, if something is there.

  // Changes places with the target, in one step where the file system can. Nothing is lost.
  void exchange();

  Path release() { return std::exchange(temporary_, {}); }  // The file then stays.

 private:
  Path target_;
  Path temporary_;
  bool durable_;
};

// Whole or not at all. A pipe, a device, or a name for one of our own streams is simply written to.
void write_file(const Path& path, std::string_view bytes);
bool write_if_a_stream(const Path& path, std::string_view bytes);

// While one lives, any other process that asks for the same folder waits. It ends with its process, and
// leaves no file. Where the file system has no locks, it does nothing.
class FolderLock {
 public:
  explicit FolderLock(const Path& folder, const std::function<void()>& before_waiting = {});
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  intptr_t handle_ = 0;
};

// While one lives, Ctrl-C waits, and an over-long write fails instead of killing the process.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();
};

// By the processes on this machine that we may look into.
std::set<Path> those_open_for_writing(std::set<Path> files);
bool is_open_for_writing(const Path& path);

// A new, private folder, which goes when this does.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const Path& path() const { return path_; }

 private:
  Path path_;
};

// The library stays loaded, and loading it runs its code. Throws std::runtime_error.
void* load_function(const Path& library, const char* name);

Path own_program();
Path own_binary();  // The file that holds this code: the program, or our library within someone else's.

constexpr int could_not_start = 127;

struct ProgramResult {
  int code = 0;
  std::string output;
};

// Without a shell. Its standard output is returned if `capture` is set, and otherwise joins our standard
// error.
ProgramResult run_program(const std::vector<std::string>& arguments, bool capture = false,
                          const Path& input = {});

// Shows the address in the user's browser, and does not wait for it. False if no browser could be started.
bool open_in_browser(const std::string& address);

constexpr std::string_view worker_flag = "--worker";

// This program, started again with `worker_flag`. It answers each request in turn, and never outlives us.
class Worker {
 public:
  Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  void send(std::string_view request);  // Never waits: what does not fit goes out during `receive`.

  // Hands over the replies that have arrived, without waiting. False once the worker has gone.
  bool receive(const std::function<void(std::string)>& take);

  struct End {
    bool out_of_memory = false;
    std::string cause;
  };
  End stop();

  static void wait_for_any(const std::vector<const Worker*>& workers, std::chrono::milliseconds longest);

 private:
  struct Process;
  std::unique_ptr<Process> process_;
};

// A worker's side: requests come on standard input, and replies go to standard output.
[[noreturn]] void serve(const std::function<std::string(std::string_view)>& answer);

// For this process, on top of what it held at the first call. Past it, the worker ends.
void limit_memory(size_t megabytes);

}  // namespace hullcheck::os
