// A progress bar on standard error, drawn only if that is a terminal.
#pragma once

#include <chrono>

namespace hullcheck {

class Progress {
 public:
  explicit Progress(size_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();  // Wipes the bar.

  void show(size_t finished);

 private:
  size_t total_;
  bool on_terminal_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  double last_drawn_ = 0;  // In seconds from the start.
};

}  // namespace hullcheck
