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

// Throws ReadError for what is not a scene's text at all, or holds a conflict that Git left in it.
void check_scene_text(std::string_view text);

// Gives the lines of places that come in rising order.
class LineCounter {
 public:
  explicit LineCounter(std::string_view text) : text_(text) {}
  int at(size_t place);

 private:
  std::string_view text_;
  size_t counted_ = 0;
  int line_ = 1;
};

// With as many digits as an editor's floats hold, and without the noise of our own arithmetic.
std::string number_text(double number);

// New text is given with "\n", and gets the file's own line ends. Insertions at one place keep their order.
class Splices {
 public:
  explicit Splices(std::string_view text);

  void replace(const Span& span, const std::string& with);
  void insert(size_t place, const std::string& text) { replace({place, place}, text); }

  size_t line_start(size_t place) const;
  size_t line_end(size_t place) const;  // Before its line break.
  void add_lines_after(size_t place, const std::string& lines) { insert(line_end(place), "\n" + lines); }
  void remove_lines(const Span& span);  // With the line break before them.

  std::string result();  // Throws WriteError where two changes overlap.

 private:
  std::string_view text_;
  std::string_view line_break_;
  std::vector<std::pair<Span, std::string>> changes_;
};

}  // namespace hullcheck::scenes
