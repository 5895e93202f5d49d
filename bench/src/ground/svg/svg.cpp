#include "ground/svg/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "graze/io/text/strings.hpp"

namespace graze::bench {
namespace {

/// What stands for a byte in XML, which is mostly the byte itself, or for a longer forbidden
/// character.
std::string_view escaped(std::string_view character) {
  if (character == "&") return "&amp;";
  if (character == "<") return "&lt;";
  if (character == ">") return "&gt;";
  if (character == "\"") return "&quot;";
  if (character == "'") return "&#39;";
  if (character == "\t" || character == "\n" || character == "\r") return character;
  const bool forbidden = static_cast<unsigned char>(character[0]) < ' ' || character.size() > 1;
  return forbidden ? "\uFFFD" : character;
}

}  // namespace

std::string xml_escape(std::string_view text) {
  std::string out;
  out.reserve(text.size());
  const std::string valid = io::to_utf8(text);
  for (text = valid; !text.empty();) {
    const std::size_t length = text.starts_with("\uFFFE") || text.starts_with("\uFFFF") ? 3 : 1;
    out += escaped(text.substr(0, length));
    text.remove_prefix(length);
  }
  return out;
}

std::string svg_number(double value) {
  constexpr double far_off = 1e15;
  if (std::isnan(value) || std::abs(value) < 0.005) return "0";
  std::string text = fmt::format("{:.2f}", std::clamp(value, -far_off, far_off));
  while (text.back() == '0') text.pop_back();
  if (text.back() == '.') text.pop_back();
  return text;
}

SvgPath& SvgPath::move_to(double x, double y) { return add('M', {x, y}); }

SvgPath& SvgPath::line_to(double x, double y) { return add(empty() ? 'M' : 'L', {x, y}); }

SvgPath& SvgPath::close() { return add('Z', {}); }

SvgPath& SvgPath::circle(double x, double y, double radius) {
  // Rounded first, or the halves would not meet and their centres would slip.
  radius = std::round(radius * 100) / 100;
  move_to(x - radius, y);
  add('a', {radius, radius, 0, 1, 0, 2 * radius, 0});
  return add('a', {radius, radius, 0, 1, 0, -2 * radius, 0}).close();
}

SvgPath& SvgPath::add(char command, std::initializer_list<double> numbers) {
  data_ += command;
  for (const double& number : numbers) {
    if (&number != numbers.begin()) data_ += ' ';
    data_ += svg_number(number);
  }
  return *this;
}

Svg::Svg(double width, double height, const SvgAttributes& attributes) {
  SvgAttributes all = {{"xmlns", "http://www.w3.org/2000/svg"},
                       {"width", width},
                       {"height", height},
                       {"viewBox", "0 0 " + svg_number(width) + " " + svg_number(height)}};
  all.insert(all.end(), attributes.begin(), attributes.end());
  open("svg", all);
}

void Svg::element(std::string_view tag, const SvgAttributes& attributes) {
  start_tag(tag, attributes);
  out_ += "/>\n";
}

void Svg::text(std::string_view tag, std::string_view content, const SvgAttributes& attributes) {
  start_tag(tag, attributes);
  out_.append(">").append(xml_escape(content)).append("</").append(tag).append(">");
  // Inside a text element, a line end would show as a space.
  if (tag != "tspan") out_ += '\n';
}

void Svg::open(std::string_view tag, const SvgAttributes& attributes) {
  start_tag(tag, attributes);
  out_ += tag == "svg" || tag == "g" ? ">\n" : ">";
  open_tags_.emplace_back(tag);
}

void Svg::close() {
  out_.append("</").append(open_tags_.back()).append(">\n");
  open_tags_.pop_back();
}

void Svg::style(std::string_view css) { out_.append("<style>").append(css).append("</style>\n"); }

std::string Svg::finish() {
  while (!open_tags_.empty()) close();
  return std::move(out_);
}

void Svg::start_tag(std::string_view tag, const SvgAttributes& attributes) {
  out_.append("<").append(tag);
  for (const SvgAttribute& attribute : attributes) {
    if (attribute.value.empty()) continue;
    out_.append(" ").append(attribute.name).append("=\"");
    out_.append(xml_escape(attribute.value)).append("\"");
  }
}

}  // namespace graze::bench
