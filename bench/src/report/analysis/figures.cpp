#include "report/analysis/figures.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <tuple>

namespace graze::bench {
namespace {

// Memory layout alone moves a timing by a few per cent, and the repetitions of one run share it.
constexpr double noise_floor = 1.03;

// Counts this close, as a budget search leaves them, need no estimate between them.
constexpr double close_counts = 1.15;

double count_of(const Row& row) { return static_cast<double>(row.key.n); }

bool by_time(const Row* a, const Row* b) { return time_of(*a) < time_of(*b); }

// The n at which a quantity that is `from` at row a and `to` at row b is 1, on log-log axes.
double interpolate_count(const Row& a, double from, const Row& b, double to) {
  if (!(from > 0 && from < 1 && to > 1)) return count_of(a);
  return count_of(a) * std::pow(count_of(b) / count_of(a), std::log(from) / std::log(from / to));
}

// Least squares on log-log axes, over the last two rows and any others within `span` of the last.
std::optional<double> top_slope(const Curve& curve, double span) {
  std::vector<const Row*> rows = curve.timed();
  if (rows.size() < 2) return std::nullopt;
  const double least = std::min(count_of(*rows.back()) / span, count_of(*rows[rows.size() - 2]));
  std::erase_if(rows, [&](const Row* row) { return count_of(*row) < least; });
  double mean_x = 0;
  for (const Row* row : rows) mean_x += std::log(count_of(*row)) / static_cast<double>(rows.size());
  double covariance = 0;
  double variance = 0;
  for (const Row* row : rows) {
    const double x = std::log(count_of(*row)) - mean_x;
    covariance += x * std::log(time_of(*row));
    variance += x * x;
  }
  return variance > 0 ? std::optional(covariance / variance) : std::nullopt;
}

std::optional<Crossover> crossover(const Curve& all_pairs, const Curve& rival) {
  std::vector<std::pair<const Row*, const Row*>> shared;
  for (const Row* row : all_pairs.timed()) {
    if (const Row* other = rival.timed_at(row->key.n)) shared.emplace_back(row, other);
  }
  if (shared.empty()) return std::nullopt;
  std::size_t won_from = shared.size();
  while (won_from > 0 &&
         is_clearly_faster(*shared[won_from - 1].second, *shared[won_from - 1].first)) {
    --won_from;
  }
  const auto outside = [&](Crossover::Kind kind, const Row* end) {
    return Crossover{&all_pairs, &rival, kind, count_of(*end)};
  };
  if (won_from == 0) return outside(Crossover::below_range, shared.front().first);
  if (won_from == shared.size()) return outside(Crossover::above_range, shared.back().first);
  const auto lead = [&](std::size_t i) {
    return time_of(*shared[i].first) / time_of(*shared[i].second);
  };
  return Crossover{&all_pairs, &rival, Crossover::within_range,
                   interpolate_count(*shared[won_from - 1].first, lead(won_from - 1),
                                     *shared[won_from].first, lead(won_from))};
}

std::vector<std::string> winners_at(const Study& study, std::uint64_t n) {
  const std::vector<const Row*> rows = ranking(study, n, competes);
  std::vector<std::string> winners;
  for (const Row* row : rows) {
    if (is_tie(*row, *rows.front())) winners.push_back(row->key.method);
  }
  std::sort(winners.begin(), winners.end());
  return winners;
}

// Extends the reign to n if one of its winners wins there too.
bool extend(Reign& reign, std::uint64_t n, const std::vector<std::string>& winners) {
  std::vector<std::string> lasting;
  std::set_intersection(reign.winners.begin(), reign.winners.end(), winners.begin(), winners.end(),
                        std::back_inserter(lasting));
  if (lasting.empty()) return false;
  std::set<std::string> tied(reign.partly_tied.begin(), reign.partly_tied.end());
  tied.insert(reign.winners.begin(), reign.winners.end());
  tied.insert(winners.begin(), winners.end());
  for (const std::string& winner : lasting) tied.erase(winner);
  reign = {reign.first, n, lasting, {tied.begin(), tied.end()}};
  return true;
}

}  // namespace

bool is_clearly_faster(const Row& a, const Row& b) {
  return a.ci_high_ms.value_or(time_of(a)) < b.ci_low_ms.value_or(time_of(b)) &&
         time_of(a) * noise_floor < time_of(b);
}

bool is_tie(const Row& a, const Row& b) {
  return !is_clearly_faster(a, b) && !is_clearly_faster(b, a);
}

bool competes(const Row& row) {
  return row.status == Status::ok && row.role != Role::shortcut && row.role != Role::limit;
}

bool is_ours(const Row& row) { return row.role == Role::graze; }
bool is_peer(const Row& row) { return row.role == Role::peer; }
bool is_rival(const Row& row) { return is_peer(row) || row.role == Role::baseline; }
bool does_more(const Row& row) { return is_peer(row) && row.key.stage == "step"; }

std::vector<const Row*> ranking(const Study& study, std::uint64_t n, const RowFilter& filter) {
  std::vector<const Row*> rows;
  for (const Curve& curve : study.curves) {
    const Row* row = curve.timed_at(n);
    if (row != nullptr && filter(*row)) rows.push_back(row);
  }
  std::stable_sort(rows.begin(), rows.end(), by_time);
  return rows;
}

const Row* fastest(const Study& study, std::uint64_t n, const RowFilter& filter) {
  const std::vector<const Row*> rows = ranking(study, n, filter);
  return rows.empty() ? nullptr : rows.front();
}

std::uint64_t focus_count(const Study& study) {
  std::tuple<std::size_t, std::uint64_t> best{0, 0};
  for (const std::uint64_t n : study.counts) {
    if (fastest(study, n, is_timed) == nullptr) continue;
    const auto scales = [](const Row& row) { return !is_all_pairs(row.key.method); };
    best = std::max(best, {ranking(study, n, scales).size(), n});
  }
  return std::get<1>(best);
}

std::uint64_t overlap_count(const Study& study) {
  std::tuple<std::ptrdiff_t, double, std::uint64_t> best{0, 0, 0};
  for (const std::uint64_t n : study.counts) {
    const auto timed =
        std::count_if(study.variants.begin(), study.variants.end(), [&](const Curve& variant) {
          return variant.timed_at(n) != nullptr && variant.at(n)->deepest_overlap;
        });
    best = std::max(best, {timed, -std::fabs(std::log(static_cast<double>(n) / 1000)), n});
  }
  return study.allowed_overlap && std::get<0>(best) > 0 ? std::get<2>(best) : 0;
}

std::uint64_t last_shared_count(const Curve& a, const Curve& b) {
  std::uint64_t last = 0;
  for (const Row* row : a.timed()) {
    if (b.timed_at(row->key.n) != nullptr) last = row->key.n;
  }
  return last;
}

std::vector<Reign> reigns(const Study& study) {
  std::vector<Reign> found;
  for (const std::uint64_t n : study.counts) {
    const std::vector<std::string> winners = winners_at(study, n);
    if (winners.empty()) continue;
    if (found.empty() || !extend(found.back(), n, winners)) found.push_back({n, n, winners});
  }
  return found;
}

std::vector<Crossover> crossovers(const Study& study) {
  const Curve* all_pairs = study.curve("naive");
  if (all_pairs == nullptr) all_pairs = study.curve("naive-aos");
  std::vector<Crossover> found;
  if (all_pairs == nullptr) return found;
  for (const Curve& rival : study.curves) {
    if (rival.role != Role::graze || is_all_pairs(rival.method)) continue;
    // These make other calls than all-pairs does.
    if (rival.method.starts_with("auto-")) continue;
    if (const auto point = crossover(*all_pairs, rival)) found.push_back(*point);
  }
  // `auto` is all-pairs itself at small counts, so it speaks only when no other can.
  const auto order = [](const Crossover& point) {
    return std::tuple(point.rival->method == "auto", point.kind, point.n,
                      point.rival->method != "grid");
  };
  std::stable_sort(found.begin(), found.end(),
                   [&](const Crossover& a, const Crossover& b) { return order(a) < order(b); });
  return found;
}

std::optional<double> growth_exponent(const Curve& curve) { return top_slope(curve, 100); }

std::optional<double> extrapolate_ms(const Curve& curve, std::uint64_t n) {
  const Row* skipped = curve.at(n);
  const std::vector<const Row*> timed = curve.timed();
  if (skipped == nullptr || skipped->status != Status::skipped) return std::nullopt;
  if (timed.empty() || n < timed.back()->key.n) return std::nullopt;
  std::optional<double> slope = top_slope(curve, 10);
  if (!slope && is_all_pairs(curve.method)) slope = 2;
  if (!slope) return std::nullopt;
  // A slope outside these bounds is a cache's edge or noise, and would not go on.
  return time_of(*timed.back()) *
         std::pow(static_cast<double>(n) / count_of(*timed.back()), std::clamp(*slope, 1.0, 2.0));
}

double Capacity::reach() const { return estimate.value_or(fits == nullptr ? 0 : count_of(*fits)); }

bool Capacity::is_noisy(double budget_ms) const {
  if (exceeds == nullptr) return false;
  const auto is_disturbed = [](const Row& row) {
    return row.steady_ms > 0.0 && time_of(row) > 1.5 * row.steady_ms.value_or(0);
  };
  // A count that fails in its usual frame, many times over, fails on any machine.
  const bool is_near = exceeds->steady_ms < 2 * budget_ms;
  if (is_near && is_disturbed(*exceeds)) return true;
  return fits != nullptr && is_disturbed(*fits) && time_of(*fits) > budget_ms;
}

Capacity capacity(const Curve& curve, double budget_ms) {
  std::vector<const Row*> rows = curve.all_timed();
  std::reverse(rows.begin(), rows.end());
  const auto load = [&](const Row* row) { return slow_frame_ms(*row).value_or(0) / budget_ms; };
  Capacity found{&curve};
  for (const Row* row : rows) {
    (load(row) <= 1 ? found.fits : found.exceeds) = row;
    if (found.fits != nullptr) break;
  }
  if (found.fits != nullptr && found.exceeds != nullptr && !found.is_noisy(budget_ms) &&
      count_of(*found.exceeds) > count_of(*found.fits) * close_counts) {
    const double n =
        interpolate_count(*found.fits, load(found.fits), *found.exceeds, load(found.exceeds));
    if (n > count_of(*found.fits) * close_counts) found.estimate = n;
  }
  return found;
}

Capacity best_capacity(const std::vector<Curve>& curves, double budget_ms) {
  // Of two that fit the same count, the one with more time to spare is better.
  const auto merit = [](const Capacity& found) {
    const Row* row = found.fits != nullptr ? found.fits : found.exceeds;
    return std::tuple(is_ours(*row), found.reach(), -slow_frame_ms(*row).value_or(0));
  };
  Capacity best;
  for (const Curve& curve : curves) {
    const Capacity found = capacity(curve, budget_ms);
    const Row* row = found.fits != nullptr ? found.fits : found.exceeds;
    if (row == nullptr || !competes(*row)) continue;
    if (best.curve == nullptr || merit(found) > merit(best)) best = found;
  }
  return best;
}

const Row* featured_row(const Study& study) {
  const Capacity best = best_capacity(study.curves, study.budget_ms);
  if (best.fits != nullptr && !best.curve->searched.empty()) return best.fits;
  return fastest(study, focus_count(study), competes);
}

std::optional<CellSweep> cell_sweep(const Study& study, const Curve& curve) {
  for (auto n = study.counts.rbegin(); n != study.counts.rend(); ++n) {
    CellSweep sweep;
    for (const Curve& variant : study.variants) {
      const Row* row = variant.timed_at(*n);
      if (row == nullptr || std::tie(variant.method, variant.isa, variant.threads) !=
                                std::tie(curve.method, curve.isa, curve.threads)) {
        continue;
      }
      (asked_cell_size(*row) ? sweep.sized.emplace_back() : sweep.automatic) = row;
    }
    if (sweep.sized.size() < (sweep.automatic == nullptr ? 2U : 1U)) continue;
    std::sort(sweep.sized.begin(), sweep.sized.end(),
              [](const Row* a, const Row* b) { return asked_cell_size(*a) < asked_cell_size(*b); });
    sweep.best = *std::min_element(sweep.sized.begin(), sweep.sized.end(), by_time);
    return sweep;
  }
  return std::nullopt;
}

}  // namespace graze::bench
