#include "importers/scenes/scene_text.h"

#include <algorithm>
#include <cmath>

#include "base/errors.h"
#include "base/text.h"

namespace hullcheck::scenes {

void check_scene_text(std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    refuse("it is saved as UTF-16, which its engine cannot read; save it as UTF-8");
  if (const size_t zero = text.find('\0'); zero != std::string_view::npos)
    refuse("line {}: the file is damaged: it contains zero bytes where text should be",
           LineCounter(text).at(zero));
  for (const std::string_view marker : {"<<<<<<< ", ">>>>>>> "}) {
    for (size_t at = text.find(marker); at != std::string_view::npos; at = text.find(marker, at + 1)) {
      if (at == 0 || text[at - 1] == '\n')
        refuse("line {}: it contains a merge marker; resolve the merge conflict first",
               LineCounter(text).at(at));
    }
  }
}

int LineCounter::at(size_t place) {
  place = std::clamp(place, counted_, text_.size());
  line_ += static_cast<int>(std::count(text_.begin() + counted_, text_.begin() + place, '\n'));
  counted_ = place;
  return line_;
}

std::string number_text(double number) {
  constexpr double noise = 1e-7;
  if (!std::isfinite(number)) refuse_to_write("the new shape has a NaN or infinite value");
  if (std::abs(number) < noise) return "0";
  // Far from the origin, six digits would be coarser than a millimetre.
  return fmt::format("{:.{}g}", number, std::abs(number) < 10 ? 6 : 8);
}

Splices::Splices(std::string_view text) : text_(text) {
  const size_t first = text.find('\n');
  line_break_ = first != std::string_view::npos && first > 0 && text[first - 1] == '\r' ? "\r\n" : "\n";
}

void Splices::replace(const Span& span, const std::string& with) {
  std::string text = replaced(with, "\n", line_break_);
  if (text != span.in(text_)) changes_.emplace_back(span, std::move(text));
}

size_t Splices::line_start(size_t place) const { return place == 0 ? 0 : text_.rfind('\n', place - 1) + 1; }

size_t Splices::line_end(size_t place) const {
  return std::min(text_.find_first_of("\r\n", place), text_.size());
}

void Splices::remove_lines(const Span& span) {
  size_t start = line_start(span.start);
  if (start > 0) start -= start > 1 && text_[start - 2] == '\r' ? 2 : 1;
  replace({start, line_end(span.end)}, "");
}

std::string Splices::result() {
  std::ranges::stable_sort(
      changes_, {}, [](const auto& change) { return std::pair(change.first.start, change.first.end); });
  std::string text;
  size_t copied = 0;
  for (const auto& [span, with] : changes_) {
    if (span.start < copied) refuse_to_write("two of the edits change the same text");
    text.append(text_.substr(copied, span.start - copied)).append(with);
    copied = span.end;
  }
  return text.append(text_.substr(copied));
}

}  // namespace hullcheck::scenes
