#include "text/csv_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "graze/error.hpp"
#include "graze/io/text/strings.hpp"
#include "text/local_numbers.hpp"

namespace graze::io {
namespace {

using Cells = std::span<const std::string_view>;

struct NamedColumn {
  std::size_t column;
  /// 0 for the name itself, and then the aliases in their order.
  std::size_t rank;
};

/// The known columns, by `header_key`.
using ColumnIndex = std::map<std::string, NamedColumn>;

ColumnIndex index_columns(std::span<const CsvColumn> columns) {
  ColumnIndex index;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    index[header_key(columns[column].name)] = {column, 0};
    std::size_t rank = 0;
    for (const std::string& alias : columns[column].aliases) {
      index.emplace(header_key(alias), NamedColumn{column, ++rank});
    }
  }
  return index;
}

bool has_wkt(Cells cells) { return std::any_of(cells.begin(), cells.end(), starts_as_wkt); }

/// How many known columns a row names, or 0 if it is more like a row of values or a sentence.
std::size_t header_score(Cells cells, char separator, const ColumnIndex& index) {
  std::size_t known = 0;
  std::size_t words = 0;
  for (const std::string_view cell : cells) {
    known += index.count(header_key(cell));
    words += cell == "#" ? 0U : 1U;
  }
  if (separator == ' ' && known < words) return 0;
  return known > count_values(cells) ? known : 0;
}

struct Candidate {
  CsvLayout layout;
  std::size_t score = 0;
};

/// The best header above the first row of values. One known word may yet be part of a title.
Candidate find_header(std::string_view text, char separator, const ColumnIndex& index) {
  Candidate best;
  CsvScanner scanner(text, separator);
  for (std::size_t row = 0; row <= limits::title_rows && scanner.next(); ++row) {
    const Cells cells = scanner.cells();
    if (best.score >= 2 ? count_values(cells) > 0 : best.score == 1 && has_wkt(cells)) break;
    const std::size_t score = header_score(cells, separator, index);
    const bool after_comment = best.score > 0 && best.layout.headers[0].starts_with('#');
    if (score > best.score || (score == best.score && after_comment)) {
      best = {{separator, scanner.end(), scanner.start().line, {cells.begin(), cells.end()}, {}},
              score};
    }
  }
  // NumPy writes "# x y".
  std::vector<std::string>& headers = best.layout.headers;
  if (separator == ' ' && best.score > 0 && headers[0] == "#") headers.erase(headers.begin());
  return best;
}

/// A table whose first row is just `count` numbers. A row of as many words above it would be a
/// header that we do not understand, and might give the columns in another order.
std::optional<CsvLayout> find_bare_numbers(std::string_view text, char separator,
                                           std::span<const CsvColumn> columns, std::size_t count) {
  CsvScanner scanner(text, separator);
  for (std::size_t row = 0; row <= limits::title_rows && scanner.next(); ++row) {
    Cells cells = scanner.cells();
    while (!cells.empty() && cells.back().empty()) cells = cells.first(cells.size() - 1);
    if (cells.empty() || cells[0].starts_with('#')) continue;
    const std::size_t values = count_values(cells);
    if (cells.size() == count && values == count) {
      CsvLayout layout{separator, scanner.start(), scanner.start().line, {}, {}};
      for (const CsvColumn& column : columns.first(count)) layout.headers.push_back(column.name);
      return layout;
    }
    const char first = cells[0].empty() ? '0' : cells[0][0];
    const bool starts_as_number = is_digit(first) || first == '-' || first == '+' || first == '.';
    if (cells.size() == count || starts_as_number) break;
  }
  return std::nullopt;
}

void match_columns(CsvLayout& layout, std::string_view source, std::size_t column_count,
                   const ColumnIndex& index) {
  layout.cell_of.assign(column_count, CsvLayout::absent);
  std::vector<std::size_t> best_rank(column_count, SIZE_MAX);
  for (const std::string& header : layout.headers) {
    const auto found = index.find(header_key(header));
    if (found == index.end()) continue;
    const auto [column, rank] = found->second;
    best_rank[column] = std::min(best_rank[column], rank);
  }
  for (std::size_t cell = 0; cell < layout.headers.size(); ++cell) {
    const auto found = index.find(header_key(layout.headers[cell]));
    if (found == index.end() || found->second.rank != best_rank[found->second.column]) continue;
    std::size_t& chosen = layout.cell_of[found->second.column];
    if (chosen != CsvLayout::absent) {
      throw Error(fmt::format("{}:{}: the headers {} and {} name the same column; rename one",
                              source, layout.header_line, quote(layout.headers[chosen]),
                              quote(layout.headers[cell])));
    }
    chosen = cell;
  }
}

/// Sorting a sheet with its header leaves rows above the header, which must not pass for a title.
void refuse_rows_above(const CsvLayout& layout, std::string_view text, std::string_view source) {
  CsvScanner scanner(text, layout.separator);
  while (scanner.next() && scanner.start().line < layout.header_line) {
    const Cells cells = scanner.cells();
    if (cells.empty() || cells[0].starts_with('#')) continue;
    std::vector<std::string_view> known;
    for (const std::size_t cell : layout.cell_of) {
      if (cell < cells.size()) known.push_back(cells[cell]);
    }
    if (count_values(known) >= 2 || has_wkt(known)) {
      throw Error(fmt::format("{}:{}: a row of values stands above the header on line {}", source,
                              scanner.start().line, layout.header_line));
    }
  }
}

[[noreturn]] void fail_no_header(std::string_view text, std::string_view source,
                                 std::span<const CsvColumn> columns) {
  CsvScanner scanner(text, ',');
  if (!scanner.next()) throw Error(fmt::format("{}: the file is empty", source));
  std::vector<std::string> names;
  for (const CsvColumn& column : columns) names.push_back(column.name);
  const std::string_view rest = text.substr(scanner.start().offset);
  throw Error(fmt::format("{}:{}: found no header row, but {}; the columns are {}", source,
                          scanner.start().line, quote(rest.substr(0, rest.find_first_of("\r\n"))),
                          join(names)));
}

CsvLayout choose_layout(std::string_view text, std::string_view source,
                        std::span<const CsvColumn> columns, std::size_t headerless,
                        const ColumnIndex& index) {
  Candidate best;
  for (const char separator : {',', ';', '\t', '|', ' '}) {
    Candidate candidate = find_header(text, separator, index);
    const bool lower_down = candidate.score > 0 && candidate.score == best.score &&
                            candidate.layout.header_line > best.layout.header_line;
    if (candidate.score > best.score || lower_down) best = std::move(candidate);
  }
  if (best.score > 0) return best.layout;
  if (headerless > 0) {
    // The comma comes late, since it may be the decimal mark.
    for (const char separator : {';', '\t', '|', ',', ' '}) {
      if (auto layout = find_bare_numbers(text, separator, columns, headerless)) return *layout;
    }
  }
  fail_no_header(text, source, columns);
}

std::size_t unit_start(std::string_view header) {
  if (header.ends_with(')')) return header.rfind('(');
  return header.ends_with(']') ? header.rfind('[') : std::string_view::npos;
}

}  // namespace

CsvLayout find_layout(std::string_view text, std::string_view source,
                      std::span<const CsvColumn> columns, std::size_t headerless) {
  const ColumnIndex index = index_columns(columns);
  CsvLayout layout = choose_layout(text, source, columns, headerless, index);
  match_columns(layout, source, columns.size(), index);
  refuse_rows_above(layout, text, source);
  return layout;
}

std::string header_key(std::string_view header) {
  constexpr std::size_t longest = 100;
  std::string_view rest = header.substr(0, std::min(unit_start(header), longest));
  std::string key;
  while (!rest.empty()) {
    const std::size_t space = space_length(rest);
    if (space == 0 && std::string_view("_-.#*:").find(rest[0]) == std::string_view::npos) {
      key += rest[0];
    }
    rest.remove_prefix(std::max<std::size_t>(space, 1));
  }
  return lower(key);
}

std::string_view header_unit(std::string_view header) {
  const std::size_t start = unit_start(header);
  if (start == std::string_view::npos) return {};
  return trim(header.substr(start + 1, header.size() - start - 2));
}

std::size_t count_values(std::span<const std::string_view> cells) {
  const auto is_value = [](std::string_view cell) {
    return starts_as_wkt(cell) || is_local_number(cell);
  };
  return static_cast<std::size_t>(std::count_if(cells.begin(), cells.end(), is_value));
}

}  // namespace graze::io
