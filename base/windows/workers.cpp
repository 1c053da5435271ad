// Worker processes, on Windows.
#include "base/windows/win32.h"
// This header needs windows.h first.
#include <io.h>
#include <psapi.h>

#include <array>
#include <atomic>
#include <csignal>
#include <random>
#include <thread>

#include "base/messages.h"

namespace hullcheck::os {
namespace {

constexpr DWORD channel_size = 1 << 16;

// Sets the limits that a job object enforces on its processes.
void set_limits(HANDLE job, DWORD limits, size_t memory = 0) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION settings{.BasicLimitInformation = {.LimitFlags = limits},
                                                .ProcessMemoryLimit = memory};
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &settings, sizeof settings);
}

size_t memory_held() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters.PagefileUsage;
}

std::string cause_of_exit(DWORD code) {
  if (code == STATUS_ACCESS_VIOLATION) return "access violation";
  if (code == STATUS_STACK_OVERFLOW) return "stack overflow";
  return code > UINT8_MAX ? fmt::format("exception 0x{:X}", code) : fmt::format("exit code {}", code);
}

}  // namespace

// One overlapped read or write. Its completion routine runs while this thread is in SleepEx.
struct Transfer : OVERLAPPED {
  bool is_running = false;
  bool has_failed = false;
  size_t count = 0;  // The number of bytes transferred.

  static void WINAPI end(DWORD error, DWORD count, OVERLAPPED* self) {
    *static_cast<Transfer*>(self) = {{}, false, error != 0, count};
  }

  void note_start(BOOL has_started) {
    is_running = has_started;
    has_failed = !has_started;
  }
};

struct Worker::Process {
  // Closing the job kills the worker, even if this process is itself killed.
  Handle job{CreateJobObjectW(nullptr, nullptr)};
  Handle process;
  Handle channel;

  Transfer reading{};
  std::array<char, channel_size> block{};
  std::string received;

  Transfer writing{};
  std::string sending;
  std::string unsent;

  // A failure here means that the worker has died, which `receive` reports.
  void flush() {
    if (writing.is_running || writing.has_failed) return;
    sending.erase(0, std::exchange(writing.count, 0));
    if (sending.empty()) sending.swap(unsent);
    if (!sending.empty())
      writing.note_start(WriteFileEx(channel.value, sending.data(), sending.size(), &writing, Transfer::end));
  }

  // Collects the bytes of the last read, and starts the next read.
  void read_on() {
    received.append(block.data(), std::exchange(reading.count, 0));
    reading.note_start(ReadFileEx(channel.value, block.data(), block.size(), &reading, Transfer::end));
  }
};

// Only named pipes support overlapped I/O. This pipe accepts a single connection, which is made right here.
Worker::Worker() : process_(std::make_unique<Process>()) {
  const std::wstring name =
      wide(fmt::format(R"(\\.\pipe\hullcheck-{}-{})", GetCurrentProcessId(), std::random_device()()));
  process_->channel = Handle(CreateNamedPipeW(
      name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
      PIPE_REJECT_REMOTE_CLIENTS, 1, channel_size, channel_size, 0, nullptr));
  if (!process_->channel) fail("cannot start a worker");
  const Handle their_end(
      CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING, 0, nullptr));
  if (!their_end) fail("cannot start a worker");
  set_limits(process_->job.value, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE);
  process_->process = start_program(own_program(), wide(fmt::format("hullcheck {}", worker_flag)),
                                    their_end.value, their_end.value, process_->job.value);
  if (!process_->process) fail("cannot start a worker");
  process_->read_on();
}

Worker::~Worker() {
  stop();
  // Windows writes into the buffers until each transfer has ended.
  CancelIo(process_->channel.value);
  while (process_->reading.is_running || process_->writing.is_running) SleepEx(INFINITE, TRUE);
}

void Worker::send(std::string_view request) {
  append_message(process_->unsent, request);
  process_->flush();
}

bool Worker::receive(const std::function<void(std::string)>& take) {
  const Transfer& reading = process_->reading;
  for (SleepEx(0, TRUE); !reading.is_running && !reading.has_failed; SleepEx(0, TRUE)) process_->read_on();
  process_->flush();
  take_messages(process_->received, take);
  return !reading.has_failed;
}

namespace {

double cpu_seconds_of(HANDLE process) {
  std::array<FILETIME, 4> times{};  // Of its start and its end, then in the kernel and in user code.
  if (!GetProcessTimes(process, times.data(), &times[1], &times[2], &times[3])) return 0;
  constexpr double tick = 1e-7;  // s
  const auto seconds = [](const FILETIME& time) {
    return tick * static_cast<double>(uint64_t{time.dwHighDateTime} << 32U | time.dwLowDateTime);
  };
  return seconds(times[2]) + seconds(times[3]);
}

}  // namespace

double cpu_seconds() { return cpu_seconds_of(GetCurrentProcess()); }

double Worker::cpu_seconds() const { return process_->process ? cpu_seconds_of(process_->process.value) : 0; }

Worker::End Worker::stop() {
  const Handle process = std::move(process_->process);
  if (!process) return {};
  DWORD code = 0;
  if (!process_->reading.has_failed) TerminateProcess(process.value, EXIT_FAILURE);
  WaitForSingleObject(process.value, INFINITE);
  GetExitCodeProcess(process.value, &code);
  return {code == out_of_memory_code, cause_of_exit(code)};
}

void Worker::wait_for_any(const std::vector<const Worker*>& workers, std::chrono::milliseconds longest) {
  // One worker's transfer may have ended while another's replies were being taken.
  const auto has_nothing_new = [](const Worker* worker) {
    const Process& process = *worker->process_;
    return process.reading.is_running && process.writing.count == 0;
  };
  if (std::ranges::all_of(workers, has_nothing_new)) SleepEx(longest.count(), TRUE);
}

void serve(const std::function<std::string(std::string_view)>& answer) {
  SetConsoleCtrlHandler(nullptr, TRUE);  // The parent handles Ctrl-C, and the worker ends with it.
  // A crash ends the process at once, with no dialog and no debugger.
  SetUnhandledExceptionFilter([](EXCEPTION_POINTERS* crash) -> LONG {
    return TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
  });
  std::signal(SIGABRT, [](int) { std::_Exit(EXIT_FAILURE); });
  // Anything that a library prints must stay out of the replies. The channel goes both ways.
  HANDLE channel = GetStdHandle(STD_INPUT_HANDLE);
  _dup2(_fileno(stderr), _fileno(stdout));
  answer_requests([&](std::string& requests) { return read_some(channel, requests); },
                  [&](std::string_view reply) { return write_all(channel, reply); }, answer);
}

void limit_memory(size_t megabytes) {
  static const size_t held = memory_held();
  static std::atomic<size_t> limit;
  if (limit.exchange(held + (megabytes << 20U)) == held + (megabytes << 20U)) return;
  static const Handle job = [] {
    // Wine accepts a job's limit and ignores it, so the worker also watches itself.
    std::thread([] {
      constexpr DWORD pause = 10;  // In ms. Memory grows by at most some tens of megabytes in that time.
      while (memory_held() <= limit) Sleep(pause);
      TerminateProcess(GetCurrentProcess(), out_of_memory_code);
    }).detach();
    Handle own(CreateJobObjectW(nullptr, nullptr));
    AssignProcessToJobObject(own.value, GetCurrentProcess());
    return own;
  }();
  set_limits(job.value, JOB_OBJECT_LIMIT_PROCESS_MEMORY, limit);
}

}  // namespace hullcheck::os
