// Turns the encodings that editors and spreadsheets save into UTF-8. iconv does the decoding, and
// this file only names the encoding.

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

#include "graze/error.hpp"
#include "graze/io/text/files.hpp"
#include "graze/io/text/strings.hpp"

namespace graze::io {
namespace {

using namespace std::string_view_literals;

class Decoder {
 public:
  explicit Decoder(const char* encoding) : state_(iconv_open("UTF-8", encoding)) {
    if (reinterpret_cast<std::intptr_t>(state_) == -1)
      throw Error(fmt::format("iconv cannot decode {}", encoding));
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { iconv_close(state_); }

  /// Moves the start of `bytes` to the end of `utf8`, as far as it is valid in the encoding.
  void take(std::string_view& bytes, std::string& utf8) {
    char* in = const_cast<char*>(bytes.data());  // iconv only reads it.
    std::size_t left = bytes.size();
    std::array<char, 65536> block;
    for (bool more = left > 0; more;) {
      char* out = block.data();
      std::size_t room = block.size();
      more = iconv(state_, &in, &left, &out, &room) == SIZE_MAX && errno == E2BIG;
      utf8.append(block.data(), out);
    }
    bytes = {in, left};
  }

 private:
  iconv_t state_;
};

/// UTF-16 or UTF-32 with its byte order, or null. Without a byte-order mark, UTF-16 shows by the
/// zero half of each digit, separator and Latin letter.
const char* wide_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  const std::string_view sample = bytes.substr(0, 4096);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < sample.size(); ++i) zeros[i % 2] += sample[i] == 0 ? 1U : 0U;
  if (zeros[0] > std::max(sample.size() / 8, 4 * zeros[1])) return "UTF-16BE";
  return zeros[1] > std::max(sample.size() / 8, 4 * zeros[0]) ? "UTF-16LE" : nullptr;
}

constexpr std::array<std::array<std::string_view, 2>, 5> binary_signatures = {{
    {"PK\x03\x04", "a workbook or a zip archive; save the sheet as CSV"},
    {"\xD0\xCF\x11\xE0", "an Excel workbook; save the sheet as CSV"},
    {"\x1F\x8B", "compressed with gzip; unpack it first"},
    {"\x89PNG", "a PNG image, where text is needed"},
    {"grazerec", "a recording of calls, which only graze run and graze draw read"},
}};

}  // namespace

std::string to_utf8(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), is_ascii)) return std::string(text);
  std::string utf8;
  utf8.reserve(text.size());
  Decoder from_utf8("UTF-8");
  Decoder from_windows("WINDOWS-1252");
  for (from_utf8.take(text, utf8); !text.empty(); from_utf8.take(text, utf8)) {
    std::string_view stray = text.substr(0, 1);
    from_windows.take(stray, utf8);
    if (!stray.empty()) utf8 += "\uFFFD";
    text.remove_prefix(1);
  }
  return utf8;
}

std::string decode_text(std::string bytes, std::string_view source, Warnings* warnings) {
  const auto after = [&](std::string_view text, std::string_view cause) {
    return fmt::format("{}:{}: {}", source, LineCounter{text}.line_at(text.size()), cause);
  };
  for (const auto& [signature, what] : binary_signatures) {
    if (bytes.starts_with(signature)) throw Error(fmt::format("{}: this is {}", source, what));
  }
  if (const char* encoding = wide_encoding(bytes)) {
    std::string utf8;
    std::string_view rest = bytes;
    Decoder(encoding).take(rest, utf8);
    if (!rest.empty()) {
      throw Error(after(utf8, fmt::format("the {:.6} text is damaged or cut short", encoding)));
    }
    bytes = std::move(utf8);
  }
  if (bytes.starts_with("\uFEFF")) bytes.erase(0, 3);
  // Joining files with Windows' `copy` leaves an end-of-file character.
  if (bytes.ends_with('\x1A')) bytes.pop_back();
  if (const std::size_t zero = bytes.find('\0'); zero != std::string::npos) {
    throw Error(after({bytes.data(), zero}, "a zero byte, so this is not a text file"));
  }
  if (std::all_of(bytes.begin(), bytes.end(), is_ascii)) return bytes;
  std::string text = to_utf8(bytes);
  if (warnings != nullptr && text != bytes) {
    warnings->push_back(
        after({bytes.begin(), std::mismatch(bytes.begin(), bytes.end(), text.begin()).first},
              "not UTF-8, so read as Windows-1252; if names look wrong, save the file as UTF-8"));
  }
  return text;
}

}  // namespace graze::io
