#include "plugin.hpp"

int main() {
  const bool is_right = count_pairs_in_row(50000, 1) == 49999 && count_pairs_in_row(2, -1) == -1;
  return is_right ? 0 : 1;
}
