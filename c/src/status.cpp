#include "status.hpp"

#include <array>
#include <cstdint>
#include <exception>
#include <new>
#include <string>
#include <string_view>

namespace graze::c {
namespace {

/// Of fixed size, so that it can also report a lack of memory.
thread_local std::array<char, 4096> last_error{};

graze_status report(graze_status status, std::string_view message) {
  const auto is_inside_character = [&](std::size_t i) { return (message[i] & 0xC0) == 0x80; };
  std::size_t length = message.size();
  if (length >= last_error.size()) {
    length = last_error.size() - 1;
    while (length > 0 && is_inside_character(length)) --length;
  }
  message.copy(last_error.data(), length);
  last_error[length] = '\0';
  return status;
}

}  // namespace

TooSmall::TooSmall(const char* name, std::size_t capacity, std::size_t count)
    : Error(std::string(name) + " has room for " + std::to_string(capacity) + ", but there are " +
            std::to_string(count)) {}

graze_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const TooSmall& error) {
    return report(GRAZE_TOO_SMALL, error.what());
  } catch (const Error& error) {
    return report(GRAZE_BAD_INPUT, error.what());
  } catch (const std::bad_alloc&) {
    return report(GRAZE_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return report(GRAZE_FAILED, error.what());
  } catch (...) {
    return report(GRAZE_FAILED, "parallel_for threw an exception");
  }
}

void refuse_null(const char* name) { throw Error(std::string(name) + " is a null pointer"); }

void check_array(const void* items, std::size_t count, std::size_t item_size, const char* name) {
  if (items == nullptr && count > 0) refuse_null(name);
  if (count > PTRDIFF_MAX / item_size) {
    throw Error(std::string(name) + " is said to have " + std::to_string(count) +
                " items, but no array is that long");
  }
}

}  // namespace graze::c

const char* graze_last_error() { return graze::c::last_error.data(); }
