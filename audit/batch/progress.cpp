#include "audit/batch/progress.h"

#include <fmt/format.h>

#include "base/os.h"

namespace hullcheck {

constexpr const char* wipe_line = "\r\x1b[K";

Progress::Progress(size_t total) : total_(total), on_terminal_(os::is_terminal(stderr)) {}

Progress::~Progress() {
  if (last_drawn_ > 0) std::fputs(wipe_line, stderr);
}

void Progress::show(size_t finished) {
  constexpr double redraw_every = 0.1;  // s
  constexpr size_t width = 24;
  const double elapsed = std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
  if (!on_terminal_ || elapsed - last_drawn_ < redraw_every) return;
  last_drawn_ = elapsed;
  const double rate = static_cast<double>(finished) / elapsed;
  const long left = finished > 0 ? std::lround(static_cast<double>(total_ - finished) / rate) : 0;
  fmt::print(stderr, "{}[{:{}}] {}/{}  {:.0f} files/s  {}", wipe_line,
             std::string(width * finished / total_, '#'), width, finished, total_, rate,
             finished > 0 ? fmt::format("{}:{:02} left", left / 60, left % 60) : "");
}

}  // namespace hullcheck
