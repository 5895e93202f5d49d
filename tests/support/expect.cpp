#include "support/expect.hpp"

#include <algorithm>

namespace graze::test {

testing::AssertionResult same_pairs(const Pairs& found, const Pairs& right) {
  const auto [at_found, at_right] =
      std::mismatch(found.begin(), found.end(), right.begin(), right.end());
  if (at_found == found.end() && at_right == right.end()) return testing::AssertionSuccess();
  const bool missing =
      at_found == found.end() || (at_right != right.end() && *at_right < *at_found);
  return testing::AssertionFailure() << found.size() << " pairs for " << right.size() << "; "
                                     << (missing ? *at_right : *at_found)
                                     << (missing ? " is missing" : " is extra or repeated");
}

testing::AssertionResult refused(const std::function<void()>& call, const std::string& word) {
  try {
    call();
  } catch (const Error& error) {
    if (std::string(error.what()).find(word) != std::string::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << '"' << error.what() << "\" does not say " << word;
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace graze::test
