#include "graze/io/text/numbers.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "graze/io/text/strings.hpp"

namespace graze::io {
namespace {

/// A decimal of any size; one that is too large gives infinity.
template <class Real>
std::optional<Real> scan_real(std::string_view text) {
  const std::size_t sign = sign_length(text);
  const std::string_view size = text.substr(sign);
  if (size.empty() || !(is_digit(size[0]) || size[0] == '.')) return std::nullopt;
  const char* const end = size.data() + size.size();
  Real value = 0;
  if (fast_float::from_chars(size.data(), end, value).ptr != end) return std::nullopt;
  return sign > 0 && text[0] != '+' ? -value : value;
}

template <class Real>
std::optional<Real> parse_real(std::string_view text) {
  const std::optional<Real> value = scan_real<Real>(trim(text));
  return value && std::isfinite(*value) ? value : std::nullopt;
}

template <class Whole>
std::optional<Whole> parse_digits(std::string_view digits, int base = 10) {
  const char* const end = digits.data() + digits.size();
  Whole value = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, value, base);
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

template <class Whole>
std::optional<Whole> parse_whole(std::string_view text) {
  text = trim(text);
  if (const auto plain = parse_digits<Whole>(text)) return plain;
  const std::optional<double> near = parse_double(text);
  if (!near) return std::nullopt;
  // A double has too few bits for 1.8E+19, so the exponent moves the point among the digits.
  const std::size_t e = std::min(text.find_first_of("eE"), text.size());
  std::string digits(text.substr(sign_length(text), e - sign_length(text)));
  const double places = static_cast<double>(std::min(digits.find('.'), digits.size())) +
                        (e < text.size() ? parse_double(text.substr(e + 1)).value_or(0) : 0);
  if (digits.find_first_not_of("0.") == std::string::npos) return 0;
  const auto point = static_cast<std::size_t>(std::max(places, 0.0));
  std::erase(digits, '.');
  if (digits.find_first_not_of('0', point) != std::string::npos) return std::nullopt;
  digits.resize(point, '0');
  return parse_digits<Whole>(*near < 0 ? '-' + digits : digits);
}

}  // namespace

std::optional<float> parse_float(std::string_view text) { return parse_real<float>(text); }

std::optional<double> parse_double(std::string_view text) { return parse_real<double>(text); }

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return parse_whole<std::int64_t>(text);
}

std::optional<std::uint64_t> parse_unsigned(std::string_view text) {
  const std::string word = lower(trim(text));
  const int base = word.starts_with("0x") ? 16 : word.starts_with("0b") ? 2 : 10;
  if (base == 10) return parse_whole<std::uint64_t>(word);
  return parse_digits<std::uint64_t>(word.substr(2), base);
}

std::optional<bool> parse_flag(std::string_view text) {
  using Words = std::initializer_list<std::string_view>;
  static const Words yes = {"true", "yes", "on",   "t",    "y",    "wahr",      "ja",
                            "vrai", "oui", "vero", "waar", "sant", "verdadero", "verdadeiro"};
  static const Words no = {"false", "no",   "off", "f",     "n",      "falsch",
                           "nein",  "faux", "non", "falso", "onwaar", "falskt"};
  const std::optional<std::int64_t> number = parse_integer(text);
  if (number && (*number == 0 || *number == 1)) return *number == 1;
  const std::string word = lower(trim(text));
  if (std::find(yes.begin(), yes.end(), word) != yes.end()) return true;
  if (std::find(no.begin(), no.end(), word) != no.end()) return false;
  return std::nullopt;
}

bool is_plain_number(std::string_view text) { return scan_real<double>(text).has_value(); }

std::string format_float(float value) {
  // Where fmt changes to an exponent depends on its version. Floats of this size are whole numbers.
  const bool is_large = std::abs(value) >= 1e7F && std::abs(value) < 1e16F;
  return is_large ? fmt::format("{:.0f}", value) : fmt::to_string(value);
}

}  // namespace graze::io
