#include "solver/solver.hpp"

#include "runtime/deal.hpp"

namespace graze::detail {
namespace {

/// A vector takes as long as its largest shapes, so each colour is sorted into so many sizes.
constexpr std::uint32_t shape_sizes = 4;

std::uint8_t shape_size_of(const StepBody& body) {
  return static_cast<std::uint8_t>(int{body.first_chunk != 0} + int{body.vertex_count > 2} +
                                   int{body.vertex_count > 4});
}

void raise_to(std::atomic<float>& greatest, float value) {
  for (float seen = greatest; seen < value && !greatest.compare_exchange_weak(seen, value);) {
  }
}

void count_key(Buffer<std::uint32_t>& counts, std::uint32_t key) {
  while (key >= counts.size()) {
    constexpr std::array<std::uint32_t, shape_sizes> zeros{};
    counts.append(zeros.data(), zeros.size());
  }
  ++counts[key];
}

/// Turns the counts of keys into places, so that each colour starts a block. Returns the block
/// after the last.
std::size_t start_colours(Buffer<std::uint32_t>& counts, std::size_t first_block) {
  std::size_t block = first_block;
  for (std::size_t key = 0; key < counts.size(); key += shape_sizes) {
    const auto start = static_cast<std::uint32_t>(block * max_width);
    block = (counts_to_starts(&counts[key], shape_sizes, start) + max_width - 1) / max_width;
  }
  return block;
}

/// The hardware cannot foresee scattered reads and writes, so their memory is fetched in order
/// first.
template <class T>
void prefetch_items(const T* items, Range range) {
  const auto* const end = reinterpret_cast<const char*>(items + range.end);
  for (const auto* line = reinterpret_cast<const char*>(items + range.begin); line < end;
       line += 64) {
    GRAZE_PREFETCH_FOR_WRITE(line);
  }
}

void set_lane(ContactBlock& block, std::size_t lane, const MeasuredContact& contact) {
  block.normal_x[lane] = contact.normal.x;
  block.normal_y[lane] = contact.normal.y;
  block.gap[lane] = contact.gap;
  block.speed[lane] = contact.speed;
  block.share[lane] = contact.share;
}

}  // namespace

/// Two batches that run at the same time share no body.
template <class Visit>
void Solver::for_each_batch(Visit visit) {
  const std::size_t strips = strips_.count();
  for (const std::size_t parity : {0U, 1U}) {
    const std::size_t tasks = (strips + 1 - parity) / 2;
    context_.team.for_each(context_.team.workers_for(tasks, 1), tasks,
                           [&](std::size_t task, std::size_t) { visit(2 * task + parity); });
  }
  visit(strips);
}

void Solver::solve(const Problem& problem) {
  const KernelTable& kernels = context_.kernels;
  strips_.cut(problem.bodies.bodies, problem.pairs);
  substep_time_ = problem.dt / static_cast<float>(problem.substeps);
  batch_count_ = strips_.count() + 2;
  if (batches_.size() < batch_count_) batches_.resize(batch_count_);
  Batch& measured = batches_[batch_count_ - 1];

  assign_slots(problem);
  make_entries(problem);
  for_each_batch([&](std::size_t number) { colour_pairs(batches_[number]); });
  colour_measured(problem, measured);
  make_blocks();
  for_each_batch([&](std::size_t number) {
    if (strips_.count() > 1) prefetch_for_measuring(problem, batches_[number]);
    place_entries(number);
    kernels.measure_contacts(problem.bodies, body_of_.data(), blocks_.data(),
                             batches_[number].blocks);
    kernels.warm_start(states_.data(), blocks_.data(), batches_[number].blocks);
  });
  fill_measured(problem);
  kernels.warm_start(states_.data(), blocks_.data(), measured.blocks);

  for (int substep = 1; substep <= problem.substeps; ++substep) {
    const float t = static_cast<float>(substep) / static_cast<float>(problem.substeps);
    if (substep != 1) advance();
    for_each_batch([&](std::size_t number) {
      if (strips_.count() > 1) prefetch_items(states_.data(), batches_[number].slots);
      kernels.solve_contacts(states_.data(), blocks_.data(), batches_[number].blocks, t);
    });
    kernels.solve_contacts(states_.data(), blocks_.data(), measured.blocks, t);
  }
  read_impulses(problem);
}

void Solver::assign_slots(const Problem& problem) {
  const StepBody* const bodies = problem.bodies.bodies;
  const std::span<const std::uint32_t> members = problem.members;
  const std::size_t slots = members.size() + batch_count_;
  slots_.reset(problem.body_count);
  tags_.reset(problem.body_count);
  body_of_.reset(slots);
  states_.reset(slots);
  previous_.reset(slots);
  colours_.reset(slots);

  fastest_squared_ = thickest_ = 0;
  context_.team.share(members.size(), 8192, [&, tags = tags_.data()](Range range) {
    float fastest_squared = 0;
    float thickest = 0;
    for (const std::uint32_t body : members.subspan(range.begin, range.end - range.begin)) {
      const StepBody& of = bodies[body];
      fastest_squared =
          std::max(fastest_squared, of.velocity.x * of.velocity.x + of.velocity.y * of.velocity.y);
      thickest = std::max(thickest, of.thickness);
      tags[body] = {.strip = static_cast<std::uint8_t>(strips_.strip_of(of.position)),
                    .shape_size = static_cast<std::uint8_t>(shape_size_of(of) & 3U),
                    .is_pressed = of.rest_speed > 0};
    }
    raise_to(fastest_squared_, fastest_squared);
    raise_to(thickest_, thickest);
  });
  const float share = 1 / static_cast<float>(problem.substeps);
  const auto fill_slot = [=, this](std::size_t member, std::uint32_t slot) {
    const StepBody& body = bodies[members[member]];
    const float time = body.duration * share;
    GRAZE_PREFETCH_FOR_WRITE(&states_[slot] + 8);
    GRAZE_PREFETCH_FOR_WRITE(&body_of_[slot] + 24);
    slots_[members[member]] = slot;
    body_of_[slot] = members[member];
    states_[slot] = {{body.velocity.x * time, body.velocity.y * time}, body.velocity};
  };
  deal(
      context_.team, members.size(), strips_.count(),
      [=, this](std::size_t member) { return tags_[members[member]].strip; }, fill_slot, starts_);
  for (std::size_t batch = 0; batch <= strips_.count(); ++batch) {
    batches_[batch].slots = {starts_[batch], starts_[std::min(batch + 2, strips_.count())]};
  }
  std::fill(body_of_.begin() + members.size(), body_of_.end(), members.empty() ? 0 : members[0]);
  std::fill(states_.begin() + members.size(), states_.end(), SolverBody{});
  std::fill(previous_.begin(), previous_.end(), Vec2{});
  std::fill(colours_.begin(), colours_.end(), Colours{});
}

/// Calls put(index of a pair, its entry).
template <class Put>
void Solver::deal_pairs(const Problem& problem, Put put) {
  const std::size_t strips = strips_.count();
  const auto batch_of = [=, pairs = problem.pairs, tags = tags_.data()](std::size_t i) {
    const std::size_t a = tags[pairs[i].a].strip;
    const std::size_t b = tags[pairs[i].b].strip;
    return a + 1 - b > 2 ? strips : std::min(a, b);
  };
  const auto put_at = [=, entries = entries_.data()](std::size_t i, std::uint32_t place) {
    // There are more strips than the hardware can follow.
    GRAZE_PREFETCH_FOR_WRITE(entries + place + 8);
    put(i, entries[place]);
  };
  // One strip has no pairs that span more.
  const std::size_t keys = strips == 1 ? 1 : strips + 1;
  deal(context_.team, problem.pairs.size(), keys, batch_of, put_at, starts_);
  for (std::size_t batch = 0; batch <= strips; ++batch) {
    batches_[batch].entries = {starts_[batch], starts_[std::min(batch + 1, keys)]};
  }
}

void Solver::make_entries(const Problem& problem) {
  entries_.reset(problem.pairs.size() + problem.measured.size());
  deal_pairs(problem, [pairs = problem.pairs, impulses = problem.impulses, tags = tags_.data(),
                       slots = slots_.data()](std::size_t i, Entry& entry) {
    const auto [a, b] = pairs[i];
    entry.a = slots[a];
    entry.b = slots[b] & 0x7FFFFFFFU;
    entry.is_pressed = (tags[a].is_pressed | tags[b].is_pressed) != 0;
    entry.impulse = impulses[i];
    entry.key = std::max(std::uint32_t{tags[a].shape_size}, std::uint32_t{tags[b].shape_size});
  });
  batches_[batch_count_ - 1].entries = {problem.pairs.size(), entries_.size()};
}

/// Each contact takes the first colour that neither of its bodies has.
void Solver::colour_pairs(Batch& batch) {
  batch.places.clear();
  Colours* const colours = colours_.data();
  for (Entry& entry : entries_of(batch)) {
    Colours& a = colours[entry.a];
    Colours& b = colours[entry.b];
    const std::uint32_t free = ~(a.taken | b.taken);
    std::uint32_t colour = 0;
    if (free != 0) [[likely]] {
      colour = lowest_set_bit(free);
      a.taken |= 1U << colour;
      b.taken |= 1U << colour;
    } else {
      a.further = b.further = std::max(a.further, b.further) + 1;
      colour = 31 + a.further;
      a.taken |= 1U;
      b.taken |= 1U;
    }
    entry.key += colour * shape_sizes;
    count_key(batch.places, entry.key);
  }
}

/// A contact takes a colour after all that its bodies have, which keeps their order.
void Solver::colour_measured(const Problem& problem, Batch& batch) {
  batch.places.clear();
  const auto spare = static_cast<std::uint32_t>(states_.size() - 1);
  const std::span<Entry> entries = entries_of(batch);
  for (std::uint32_t i = 0; i < entries.size(); ++i) {
    const MeasuredContact& contact = problem.measured[i];
    const std::uint32_t b = contact.b == MeasuredContact::wall ? spare : slots_[contact.b];
    entries[i] = {.a = slots_[contact.a],
                  .b = b & 0x7FFFFFFFU,
                  .is_pressed = tags_[contact.a].is_pressed != 0,
                  .impulse = contact.impulse,
                  .key = 0};
    colours_[entries[i].a].further = colours_[b].further = 0;
  }
  for (Entry& entry : entries) {
    const std::uint32_t colour = std::max(colours_[entry.a].further, colours_[entry.b].further);
    colours_[entry.a].further = colours_[entry.b].further = colour + 1;
    colours_[spare].further = 0;
    entry.key = colour * shape_sizes;
    count_key(batch.places, entry.key);
  }
}

void Solver::make_blocks() {
  std::size_t count = 0;
  for (Batch& batch : std::span(batches_).first(batch_count_)) {
    batch.blocks = {count, start_colours(batch.places, count)};
    count = batch.blocks.end;
  }
  blocks_.reset(count);
}

/// Gives each entry its lane. The lanes that a colour leaves over get the batch's spare slot.
void Solver::place_entries(std::size_t number) {
  const float per_time = substep_time_ >= 0x1p-60F ? 1 / substep_time_ : 0;
  Batch& batch = batches_[number];
  ContactBlock* const blocks = blocks_.data();
  std::uint32_t* const places = batch.places.data();
  for (Entry& entry : entries_of(batch)) {
    const std::uint32_t place = places[entry.key]++;
    ContactBlock& block = blocks[place / max_width];
    block.a[place % max_width] = entry.a;
    block.b[place % max_width] = entry.b;
    entry.key = place;
    block.impulse[place % max_width] = entry.impulse;
    block.velocity_impulse[place % max_width] =
        entry.impulse * (entry.is_pressed != 0 ? 0 : per_time);
  }
  const auto spare = static_cast<std::uint32_t>(states_.size() - batch_count_ + number);
  for (std::size_t key = shape_sizes - 1; key < batch.places.size(); key += shape_sizes) {
    ContactBlock& block = blocks[places[key] / max_width];
    for (std::size_t lane = places[key] % max_width; lane % max_width != 0; ++lane) {
      block.a[lane] = block.b[lane] = spare;
      block.impulse[lane] = block.velocity_impulse[lane] = 0;
      set_lane(block, lane, {.a = spare, .b = spare, .gap = INFINITY});
    }
  }
}

void Solver::prefetch_for_measuring(const Problem& problem, const Batch& batch) const {
  prefetch_items(blocks_.data(), batch.blocks);
  prefetch_items(states_.data(), batch.slots);
  for (std::size_t slot = batch.slots.begin; slot < batch.slots.end; ++slot) {
    GRAZE_PREFETCH(problem.bodies.bodies + body_of_[slot]);
  }
}

void Solver::fill_measured(const Problem& problem) {
  place_entries(batch_count_ - 1);
  const std::span<Entry> entries = entries_of(batches_[batch_count_ - 1]);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    set_lane(blocks_[entries[i].key / max_width], entries[i].key % max_width, problem.measured[i]);
  }
}

/// Each body goes on as it moved in the last substep.
void Solver::advance() {
  context_.team.share(states_.size(), 16384, [&](Range range) {
    SolverBody* const states = states_.data();
    Vec2* const previous = previous_.data();
    for (std::size_t slot = range.begin; slot < range.end; ++slot) {
      const Vec2 now = states[slot].displacement;
      const Vec2 before = std::exchange(previous[slot], now);
      states[slot].displacement = {now.x + (now.x - before.x), now.y + (now.y - before.y)};
    }
  });
}

void Solver::read_impulses(const Problem& problem) {
  // With no force to hold up, what is worth keeping is the momentum that a contact passed on. A
  // mere push would overshoot if it came again, so it leaves only a trace.
  const auto impulse_of = [blocks = blocks_.data(), time = substep_time_](const Entry& entry) {
    const ContactBlock& block = blocks[entry.key / max_width];
    const float impulse = block.impulse[entry.key % max_width];
    if (entry.is_pressed != 0) return impulse;
    return std::max(block.velocity_impulse[entry.key % max_width] * time, impulse * 0x1p-40F);
  };
  for_each_batch([&](std::size_t number) {
    const std::span<Entry> entries = entries_of(batches_[number]);
    std::size_t count = 0;
    for (Entry& entry : entries) {
      const float impulse = impulse_of(entry);
      entries[count].key = entry.key;
      count += std::size_t{impulse > 0} & std::size_t{entry.impulse == 0};
      entry.impulse = impulse;
    }
    batches_[number].new_contacts = count;
  });
  // Dealing the pairs again leads each to its entry.
  deal_pairs(problem, [impulses = problem.impulses](std::size_t i, const Entry& entry) {
    impulses[i] = entry.impulse;
  });
  const std::span<Entry> measured = entries_of(batches_[batch_count_ - 1]);
  for (std::size_t i = 0; i < measured.size(); ++i)
    problem.measured[i].impulse = impulse_of(measured[i]);
}

void Solver::release() {
  entries_ = {};
  blocks_ = {};
  batches_.clear();
}

std::size_t Solver::bytes() const {
  std::size_t bytes = bytes_of(strips_, slots_, tags_, body_of_, states_, previous_, colours_,
                               entries_, blocks_, starts_);
  for (const Batch& batch : batches_) bytes += sizeof batch + batch.places.bytes();
  return bytes;
}

}  // namespace graze::detail
