// Every call to the operating system that the standard library lacks. A port rewrites os.cpp alone.
// Failures throw std::system_error, with the file's name.
#pragma once

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

namespace hullcheck::os {

using Path = std::filesystem::path;

bool is_terminal(std::FILE* stream);

// Our own folder for what the user would miss, such as undo records.
Path state_folder();
Path cache_folder();

size_t usable_cores();

// Differs between any two builds of the program, or of the libraries that it has loaded.
const std::string& build_id();

// False for a file marked read-only, even for an administrator.
bool is_writable(const Path& path);

// New content, safely on disk beside its target. Committing puts it in the target's place in one step,
// with the target's permissions; otherwise it is deleted.
class StagedFile {
 public:
  StagedFile(Path target, std::string_view bytes, bool durable = true);
  StagedFile(StagedFile&& other) noexcept;
  StagedFile& operator=(StagedFile&&) = delete;
  ~StagedFile();

  void commit();

 private:
  Path target_;
  Path temporary_;
  bool durable_;
};

// Whole or not at all. A target that is not a plain file, such as a pipe, is simply written to.
void write_file(const Path& path, std::string_view bytes);

// While one lives, Ctrl-C waits, and an over-long write fails instead of killing the process.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();
};

// Differs whenever the file has been written, replaced, made or removed.
std::string stamp_of(const Path& path);

// By the processes on this machine that we may look into, with links resolved.
std::set<Path> files_open_for_writing();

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

Path own_program();
void set_environment(const char* name, const char* value);

constexpr int could_not_start = 127;

struct ProgramResult {
  int code = 0;
  std::string output;
};

// Without a shell. Its standard output is returned if `capture` is set, and otherwise joins our standard
// error.
ProgramResult run_program(const std::vector<std::string>& arguments, bool capture = false,
                          const Path& input = {});

// A process that answers numbered requests, and never outlives us. Here it is a fork; without fork, start the
// program again with the same arguments, and it will number its work in the same way.
class Worker {
 public:
  explicit Worker(const std::function<std::string(size_t)>& answer);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  void send(size_t request) const;

  // Hands over the replies that have arrived, without waiting. False once the worker has gone.
  bool receive(const std::function<void(std::string)>& take);

  struct End {
    bool out_of_memory = false;
    std::string cause;
  };
  End stop();

  static void wait_for_any(const std::vector<const Worker*>& workers, std::chrono::milliseconds longest);

 private:
  int process_ = -1;
  int channel_ = -1;
  std::string received_;
};

// For this process, on top of what it held at the first call. Past it, allocation fails.
void limit_memory(size_t megabytes);

}  // namespace hullcheck::os
