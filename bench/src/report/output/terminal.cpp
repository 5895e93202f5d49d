#include <fmt/format.h>

#include <set>

#include "graze/bench/report.hpp"
#include "ground/results/words.hpp"
#include "ground/text/units.hpp"
#include "report/analysis/tables.hpp"
#include "report/analysis/verdict.hpp"
#include "report/output/call_report.hpp"

namespace graze::bench {
namespace {

std::string plain_if_any(const Table& table) {
  return table.rows.empty() ? "" : plain_table(table) + "\n";
}

std::string heading(std::string_view title) {
  return fmt::format("{}\n{}\n", plain_text(title), std::string(character_count(title), '-'));
}

// The topic, and the text wrapped beside it.
std::string paragraph(std::string_view topic, std::string_view text) {
  std::string lines = fmt::format("  {:<10}", topic);
  const std::size_t indent = lines.size();
  const std::string plain = plain_text(text);
  std::size_t column = indent;
  for (const std::string_view word : split_words(plain)) {
    const std::size_t length = 1 + character_count(word);
    if (column > indent && column + length > terminal_width) {
      lines += "\n" + std::string(indent, ' ');
      column = indent;
    }
    lines += fmt::format(" {}", word);
    column += length;
  }
  return lines + "\n";
}

std::string study_text(const Study& study) {
  std::vector<Finding> findings = verdict(study);
  std::string text = heading(fmt::format("{} ({})", study.title(), study.conditions()));
  if (!study.includes().empty()) {
    // What was timed stands above the times.
    text += paragraph(findings.front().topic, findings.front().text) + "\n";
    findings.erase(findings.begin());
  }
  text += plain_if_any(times_table(study)) + plain_if_any(overlaps_table(study)) +
          plain_if_any(speedups_table(study)) + plain_if_any(methods_table(study));
  for (const Finding& finding : findings) text += paragraph(finding.topic, finding.text);
  return text + "\n";
}

// The findings on some topics, under their own or under `prefix`.
std::string findings_on(const Study& study, const std::set<std::string_view>& topics,
                        const std::string& prefix = "") {
  std::string text;
  for (const Finding& finding : verdict(study)) {
    if (topics.contains(finding.topic)) text += paragraph(finding.topic, prefix + finding.text);
  }
  return text;
}

std::string brief_study_text(const Study& study) {
  return heading(fmt::format("{} ({})", study.title(), study.conditions())) +
         findings_on(study, {"Timed"}) + "\n" + plain_if_any(brief_times_table(study)) +
         findings_on(study, {"Wrong", "Lead", "Overlap", "Calls", "Rollback", "Cell size",
                             "We lose", "Budget", "Noise", "No verdict"});
}

}  // namespace

std::string terminal_report(const CallStudy& study, bool is_complete) {
  std::string text = plain_text(fmt::format("{} ({})", study.name, conditions_of(study))) + "\n";
  for (const CallTopic& topic : call_topics(study, is_complete)) {
    text +=
        "\n" + heading(topic.title) + (topic.table.rows.empty() ? "" : plain_table(topic.table));
    for (const Finding& finding : topic.findings) text += paragraph(finding.topic, finding.text);
  }
  return text;
}

std::string brief_report(std::span<const Row> rows, const ReportOptions& options) {
  const Survey survey = make_survey(rows, options.budget_ms);
  if (survey.studies.empty()) return "Nothing was measured.\n";
  std::string text = fmt::format("{}\n--verbose prints every table.\n", table_key);
  // More than two in full would not fit a screen.
  if (survey.studies.size() <= 2) {
    for (const Study& study : survey.studies) text += "\n" + brief_study_text(study);
    return text;
  }
  const Study& first = survey.studies.front();
  text += "\n" + heading(fmt::format("{} ({})", first.title(), first.conditions())) +
          plain_if_any(brief_times_table(first)) + heading("The verdict") +
          plain_table(brief_overview_table(survey));
  for (const Study& study : survey.studies) {
    text += findings_on(study, {"Wrong", "Noise"}, study.title() + ": ");
  }
  return text;
}

std::string terminal_report(std::span<const Row> rows, const ReportOptions& options) {
  const Survey survey = make_survey(rows, options.budget_ms);
  if (survey.studies.empty()) return "Nothing was measured.\n";
  std::string text;
  for (const Study& study : survey.studies) text += study_text(study);
  if (survey.studies.size() > 1) {
    text += heading("Every scenario") + plain_if_any(overview_table(survey));
    for (const std::string& note : stage_notes(survey)) text += paragraph("", note);
    text += "\n";
  }
  if (survey.machines.size() > 1) {
    text += heading("Machines") + plain_if_any(machines_table(survey));
    for (std::size_t i = 0; i < survey.machines.size(); ++i) {
      text += paragraph("Machine " + machine_letter(i), describe(survey.machines[i]));
    }
    text += "\n";
  }
  return text + fmt::format("{}\n", table_key);
}

}  // namespace graze::bench
