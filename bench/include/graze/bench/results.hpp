#pragma once

// results.csv: reading it, and writing it so that nothing finished is ever lost.

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graze/bench/row.hpp"

namespace graze::bench {

/// The `format` column. It changes only if a column's meaning does.
inline constexpr int results_format = 1;

/// RFC 4180, with a header row.
[[nodiscard]] std::string results_csv(std::span<const Row> rows);

/// Reads results, also after a spreadsheet has saved them. Throws Error naming the line and cause.
/// A folder stands for the results.csv in it.
[[nodiscard]] std::vector<Row> read_results(const std::filesystem::path& path);

/// The results.csv of a run in progress. Whatever stops the process, and however full the disk,
/// the file holds the header and whole rows. Only one ResultsFile can be open in a folder.
class ResultsFile {
 public:
  enum class Mode {
    /// Refuses a file that already holds rows.
    create,
    /// Keeps the rows of the file, if there is one.
    resume
  };

  /// Makes the folder and the file at once, so that one that cannot be written is an Error now.
  ResultsFile(std::filesystem::path path, Mode mode);
  ResultsFile(const ResultsFile&) = delete;
  ResultsFile& operator=(const ResultsFile&) = delete;
  ~ResultsFile();

  /// Adds rows, each in place of any with its key, and fills in every `speedup`. They are on disk
  /// when this returns; if it throws, the file and rows() are as they were.
  void add(std::span<const Row> rows);

  /// The row with this key, until the next add(), or null.
  [[nodiscard]] const Row* find(const RowKey& key) const;
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

 private:
  std::filesystem::path path_;
  std::vector<Row> rows_;
  int folder_lock_ = -1;
};

}  // namespace graze::bench
