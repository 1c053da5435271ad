// Text files that are changed by splicing, so that every other byte stays as it was.
#pragma once

#include <string>
#include <vector>

namespace hullcheck::scenes {

struct Span {
  size_t start = 0;
  size_t end = 0;

  std::string_view in(std::string_view text) const { return text.substr(start, end - start); }
};

// Throws ReadError if the text is UTF-16, contains zero bytes, or has Git conflict markers.
void check_scene_text(std::string_view text);

// Converts offsets to line numbers. The offsets must be asked for in rising order.
class LineCounter {
 public:
  explicit LineCounter(std::string_view text) : text_(text) {}
  int at(size_t place);

 private:
  std::string_view text_;
  size_t counted_ = 0;
  int line_ = 1;
};

// Formats a number with the precision of an editor's floats, dropping the noise of double arithmetic.
std::string number_text(double number);

// Write "\n" in new text; it is converted to the file's line endings. Insertions at one offset keep their
// order.
class Splices {
 public:
  explicit Splices(std::string_view text);

  void replace(const Span& span, const std::string& with);
  void insert(size_t place, const std::string& text) { replace({place, place}, text); }

  size_t line_start(size_t place) const;
  size_t line_end(size_t place) const;  // Before its line break.
  void add_lines_after(size_t place, const std::string& lines) { insert(line_end(place), "\n" + lines); }
  void remove_lines(const Span& span);  // Also removes the line break before the lines.

  std::string result();  // Throws WriteError where two changes overlap.

 private:
  std::string_view text_;
  std::string_view line_break_;
  std::vector<std::pair<Span, std::string>> changes_;
};

}  // namespace hullcheck::scenes
