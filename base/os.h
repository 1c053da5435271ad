// Safe file writing and processes, which the standard library lacks. base/posix and base/windows each
// implement this header and disk.h. Failures throw std::system_error, with the file's name.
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

bool is_terminal(std::FILE* stream);  // True only for a terminal that can show colours.

// Writes UTF-8 text and flushes it. False if it could not all be written.
bool write_text(std::FILE* stream, std::string_view text);

std::string environment(const char* name);                  // Empty if it is not set.
void set_environment(const char* name, const char* value);  // For the programs that we run.

// hullcheck's folder for data that must not be lost, such as undo records.
Path state_folder();
Path cache_folder();
Path home_folder();  // Empty if the user has none.

size_t usable_cores();
double cpu_seconds();  // That this process has used so far.

// Differs between any two builds of the program, or of the libraries that it has loaded.
const std::string& build_id();

// False for a file marked read-only, even for an administrator.
bool is_writable(const Path& path);

// New contents for `target`, written to a temporary file beside it with the same permissions. The destructor
// deletes whatever is at `path()`.
class StagedFile {
 public:
  StagedFile(Path target, std::string_view bytes, bool durable = true);
  StagedFile(StagedFile&& other) noexcept;
  StagedFile& operator=(StagedFile&&) = delete;
  ~StagedFile();

  const Path& path() const { return temporary_; }

  void replace_target();  // The target's old contents are lost.
  bool create_target();   // Does nothing and returns false if the target exists.

  // Swaps this file with the target, atomically if the file system allows. Neither is lost.
  void exchange();

  Path release() { return std::exchange(temporary_, {}); }  // The file is then not deleted.

 private:
  Path target_;
  Path temporary_;
  bool durable_;
};

// Writes the file atomically. A pipe, a device or one of this process's standard streams is written to
// directly.
void write_file(const Path& path, std::string_view bytes);
bool write_if_a_stream(const Path& path, std::string_view bytes);

// While this lock exists, any other process that locks the same folder waits. The lock ends with its process,
// and leaves no file. On a file system without locks, it does nothing.
class FolderLock {
 public:
  explicit FolderLock(const Path& folder, const std::function<void()>& before_waiting = {});
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  intptr_t handle_ = 0;
};

// While this guard exists, Ctrl-C is deferred, and a write past the file size limit fails instead of killing
// the process.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();
};

// Both see only the processes on this machine that the user may inspect.
std::set<Path> those_open_for_writing(std::set<Path> files);
bool is_open_for_writing(const Path& path);

// A new, private folder, which the destructor deletes.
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
// The file that holds this code: the program, or the library when another program has loaded it.
Path own_binary();

constexpr int could_not_start = 127;

struct ProgramResult {
  int code = 0;
  std::string output;
};

// Runs a program without a shell. Its standard output is returned if `capture` is set, and otherwise goes to
// this process's standard error.
ProgramResult run_program(const std::vector<std::string>& arguments, bool capture = false,
                          const Path& input = {});

// Shows the address in the user's browser, and does not wait for it. False if no browser could be started.
bool open_in_browser(const std::string& address);

constexpr std::string_view worker_flag = "--worker";

// This program, started again with `worker_flag`. It answers requests in order, and never outlives its
// parent.
class Worker {
 public:
  Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  void send(std::string_view request);  // Never blocks: what does not fit is sent during `receive`.

  // Hands over the replies that have arrived, without waiting. False once the worker has gone.
  bool receive(const std::function<void(std::string)>& take);

  double cpu_seconds() const;  // That it has used so far; 0 once it has gone.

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

// Limits this process's memory, on top of what it used at the first call. A worker that exceeds the limit
// exits.
void limit_memory(size_t megabytes);

}  // namespace hullcheck::os
