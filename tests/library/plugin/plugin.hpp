#pragma once

/// Counts the pairs in a row of coins that touch, or gives -1 if graze refuses the radius.
int count_pairs_in_row(int coins, float radius);
