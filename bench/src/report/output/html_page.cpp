#include <fmt/format.h>

#include "ground/svg/svg.hpp"
#include "ground/text/units.hpp"
#include "report/analysis/tables.hpp"
#include "report/analysis/verdict.hpp"
#include "report/assets.hpp"
#include "report/output/call_report.hpp"
#include "report/output/contents.hpp"

namespace graze::bench {
namespace {

// The policy forbids every request, so the page cannot come to depend on one.
constexpr std::string_view page_head = R"(<!doctype html>
<html lang=en>
<meta charset=utf-8>
<meta name=viewport content="width=device-width, initial-scale=1">
<meta http-equiv=Content-Security-Policy content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel=icon href="data:,">
<title>graze benchmark report</title>
)";

std::string card(std::string_view inner) {
  return fmt::format("<div class=card>{}</div>\n", inner);
}

std::string small_print(std::string_view text) {
  return fmt::format("<p><small>{}</small></p>", xml_escape(text));
}

std::string html_if_any(const Table& table) { return table.rows.empty() ? "" : html_table(table); }

std::string titled_table(std::string_view title, const Table& table) {
  return table.rows.empty() ? "" : card(fmt::format("<h3>{}</h3>{}", title, html_table(table)));
}

std::string definitions(const std::vector<Finding>& findings) {
  std::string html = "<dl>\n";
  for (const Finding& finding : findings) {
    html += fmt::format("<dt{}>{}<dd>{}\n", finding.is_warning ? " class=warning" : "",
                        xml_escape(finding.topic), xml_escape(finding.text));
  }
  return html + "</dl>";
}

// As an image, a saved picture can neither run a script nor restyle the page.
std::string picture_figure(const Section& section) {
  std::string address = "data:image/svg+xml,";
  for (const char c : section.picture) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_special =
        byte < ' ' || byte > '~' || c == '%' || c == '#' || c == '&' || c == '\'';
    address += is_special ? fmt::format("%{:02X}", byte) : std::string(1, c);
  }
  return fmt::format(
      "<figure><figcaption>The scene</figcaption><img alt=\"The scene {}\" src='{}'></figure>\n",
      xml_escape(section.study->scenario), address);
}

std::string chart_figure(const Chart& chart, ChartFormat::Width width,
                         std::string_view extra = "") {
  return fmt::format("<figure{}>{}</figure>\n", extra, draw_chart(chart, {width}));
}

// The few numbers that a reader came for.
std::string key_figures(const Study& study) {
  std::string html;
  const auto add = [&](const std::string& figure, const std::string& meaning) {
    html += card(fmt::format("<b>{}</b><span>{}</span>", xml_escape(figure), xml_escape(meaning)));
  };
  const Capacity best = best_capacity(study.curves, study.budget_ms);
  if (best.fits != nullptr) {
    add(capacity_text(best), fmt::format("{}s in {} with {}", study.unit(),
                                         time_text(study.budget_ms), best.curve->method));
  }
  const std::vector<Crossover> points = crossovers(study);
  if (!points.empty() && points.front().kind != Crossover::above_range) {
    add(crossover_text(points.front()),
        fmt::format("objects for {} to overtake all-pairs", points.front().rival->method));
  }
  const std::uint64_t n = focus_count(study);
  const Row* ours = fastest(study, n, is_ours);
  const auto add_lead = [&](const Row* rival, std::string_view kind) {
    if (ours == nullptr || rival == nullptr) return;
    add(is_tie(*ours, *rival) ? "1×" : ratio_text(time_of(*rival) / time_of(*ours)),
        fmt::format("the speed of the fastest {}, {}{}, at {}", kind, rival->key.method,
                    does_more(*rival) ? " (which does more)" : "", count_text(n)));
  };
  add_lead(fastest(study, n, is_rival), "rival of any kind");
  add_lead(fastest(study, n, is_peer), "other library");
  return "<div class=figures>" + html + "</div>\n";
}

std::string heading(std::string_view title, std::string_view remark, std::string_view id) {
  return fmt::format("<h2 id=\"{}\">{} <small>{}</small></h2>\n", id, xml_escape(title),
                     xml_escape(remark));
}

std::string opening(const Section& section) {
  const Study& study = *section.study;
  return heading("The verdict", study.title() + "; " + study.conditions(), "_verdict") +
         key_figures(study) + card(definitions(verdict(study))) +
         chart_figure(section.charts.front(), ChartFormat::wide, " class=desktop") +
         chart_figure(section.charts.front(), ChartFormat::narrow, " class=phone");
}

std::string overview(const Survey& survey) {
  if (survey.studies.size() < 2) return "";
  std::string notes = small_print(table_key);
  for (const std::string& note : stage_notes(survey)) notes += small_print(note);
  std::string html = heading("Every scenario", "", "_overview") +
                     card(html_table(overview_table(survey)) + notes) +
                     titled_table("Machine against machine", machines_table(survey)) + "<nav>";
  for (const Study& study : survey.studies) {
    html += fmt::format("<a href=\"#{}\">{}</a>\n", study.slug, xml_escape(study.title()));
  }
  return html + "</nav>\n";
}

// The opening has shown the headline section's verdict and first chart already.
std::string study_section(const Section& section, bool is_headline) {
  const Study& study = *section.study;
  std::string html = heading(study.title(), study.conditions(), study.slug);
  std::string timed;
  if (!study.includes().empty()) timed = definitions({{"Timed", study.includes()}});
  const std::string summary =
      (is_headline ? timed : definitions(verdict(study))) + html_if_any(methods_table(study));
  html += card(summary) + "<div class=charts>\n";
  if (!section.picture.empty()) html += picture_figure(section);
  for (std::size_t i = is_headline ? 1 : 0; i < section.charts.size(); ++i) {
    html += chart_figure(section.charts[i], ChartFormat::narrow);
  }
  return html + "</div>\n" + titled_table("What inexact methods get wrong", mistakes_table(study)) +
         "<details class=card><summary>Every measurement</summary>" +
         html_if_any(times_table(study)) + html_if_any(overlaps_table(study)) +
         html_if_any(speedups_table(study)) + html_if_any(leads_table(study)) +
         small_print(study.includes()) + small_print(table_key) + "</details>\n";
}

std::string closing(const Survey& survey) {
  const Provenance origin = provenance(survey);
  std::vector<Finding> facts;
  facts.reserve(origin.facts.size());
  for (const auto& [topic, text] : origin.facts) facts.push_back({topic, text});
  std::string html = definitions(facts);
  for (const std::string& command : origin.commands) {
    html += fmt::format("<pre>{}</pre>\n", xml_escape(command));
  }
  return heading("The machine and the command", "", "_machine") + card(html) +
         small_print(
             "A time is the median over repetitions of the mean frame. Two times tie when their "
             "intervals overlap or they are within 3%. A count fits the budget when each of "
             "its frames does, in the fastest of that frame's repetitions.");
}

std::string page_around(const std::string& body) {
  return fmt::format(
      "{}<style>\n{}{}</style>\n<h1>graze benchmark report</h1>\n{}"
      "\n<div id=_tip role=tooltip hidden></div>\n<script>\n{}</script>\n",
      page_head, assets::page_css, chart_css(), body, assets::page_js);
}

}  // namespace

std::string html_page(const CallStudy& study, const Chart& frames, const std::string& machine) {
  std::vector<CallTopic> topics = call_topics(study, true);
  std::string html =
      fmt::format("<p class=quiet>{}</p>\n", xml_escape(machine)) +
      heading(topics.back().title, study.name + "; " + conditions_of(study), "_verdict") +
      card(definitions(topics.back().findings)) +
      chart_figure(frames, ChartFormat::wide, " class=desktop") +
      chart_figure(frames, ChartFormat::narrow, " class=phone");
  topics.pop_back();
  for (const CallTopic& topic : topics) {
    html += fmt::format("<h2>{}</h2>\n", xml_escape(topic.title));
    if (!topic.table.rows.empty()) html += card(html_table(topic.table));
    if (!topic.findings.empty()) html += card(definitions(topic.findings));
  }
  return page_around(html);
}

std::string html_page(const Contents& contents) {
  const Survey& survey = *contents.survey;
  std::string html;
  for (std::size_t i = 0; i < survey.machines.size(); ++i) {
    html += fmt::format("<p class=quiet>{}{}</p>\n",
                        survey.machines.size() > 1 ? "Machine " + machine_letter(i) + ": " : "",
                        xml_escape(describe(survey.machines[i])));
  }
  if (const std::string warning = timing_warning(survey.rows); !warning.empty()) {
    html += card(definitions({{"Warning", warning, true}}));
  }
  if (contents.headline != nullptr) html += opening(*contents.headline);
  html += overview(survey);
  for (const Section& section : contents.sections) {
    html += study_section(section, &section == contents.headline);
  }
  return page_around(html + closing(survey));
}

}  // namespace graze::bench
