#include <fstream>
#include <graze/graze.hpp>
#include <iostream>
#include <iterator>
#include <vector>

void save(const graze::World& world, const char* path) {
  const std::vector<std::byte> bytes = world.snapshot().bytes();
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

void load(graze::World& world, const char* path) {
  std::ifstream file(path, std::ios::binary);
  const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
  world.restore(graze::Snapshot::from_bytes(std::as_bytes(std::span(bytes))));
}

int main() {
  graze::World world;
  world.add_body(world.add_shape(graze::Circle{1}), {.position = {3, 4}, .user = 42});
  save(world, "game.save");

  graze::World next_day;
  load(next_day, "game.save");
  std::vector<graze::BodyId> ids;
  next_day.get_body_ids(ids);
  for (const graze::BodyId id : ids) {
    const graze::Body body = next_day.body(id);
    std::cout << "entity " << body.user << " is at x = " << body.position.x << '\n';
  }
}
