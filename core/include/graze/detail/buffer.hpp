#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

namespace graze::detail {

/// Cache-line aligned memory; large blocks ask for huge pages. Throws std::bad_alloc.
void* allocate(std::size_t bytes);
void release(void* memory, std::size_t bytes) noexcept;

/// One column of a structure of arrays. Unlike std::vector it is aligned, leaves new items
/// uninitialised, and is followed by `slack` spare items, so that a kernel may load or store whole
/// vectors at its end.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  static constexpr std::size_t slack = 48;

  Buffer() = default;
  Buffer(const Buffer& other) { append(other.data_, other.size_); }
  Buffer(Buffer&& other) noexcept { swap(other); }
  // With one operator that takes a copy, Clang 14 thinks that copying any holder cannot throw.
  Buffer& operator=(const Buffer& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    Buffer(other).swap(*this);
    return *this;
  }
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }
  ~Buffer() { release(data_, bytes()); }

  [[nodiscard]] T* data() { return data_; }
  [[nodiscard]] const T* data() const { return data_; }
  [[nodiscard]] T* begin() { return data_; }
  [[nodiscard]] T* end() { return data_ + size_; }
  [[nodiscard]] const T* begin() const { return data_; }
  [[nodiscard]] const T* end() const { return data_ + size_; }
  [[nodiscard]] T& operator[](std::size_t i) { return data_[i]; }
  [[nodiscard]] const T& operator[](std::size_t i) const { return data_[i]; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] std::size_t bytes() const {
    return data_ == nullptr ? 0 : (capacity_ + slack) * sizeof(T);
  }

  /// Keeps the items. Growth is geometric, for buffers that are appended to, and slow enough that a
  /// large buffer wastes at most a ninth of its memory.
  void reserve(std::size_t count) {
    if (holds(count)) return;
    const std::size_t grown = capacity_ + (capacity_ < 1024 ? capacity_ : headroom(capacity_));
    reallocate(count, count > grown ? 0 : grown - count);
  }
  void resize(std::size_t count) {
    reserve(count);
    size_ = count;
  }
  /// Forgets the items. Growth leaves headroom, so that a size that wavers from frame to frame
  /// settles without further allocation.
  void reset(std::size_t count) {
    if (!holds(count)) {
      Buffer().swap(*this);
      reallocate(count, headroom(count) + slack);
    }
    size_ = count;
  }
  void clear() { size_ = 0; }
  void push_back(T item) {
    reserve(size_ + 1);
    data_[size_++] = item;
  }
  void append(const T* items, std::size_t count) {
    if (count == 0) return;
    reserve(size_ + count);
    std::memcpy(data_ + size_, items, count * sizeof(T));
    size_ += count;
  }
  /// Unlike `=`, this keeps the memory.
  void assign(const Buffer& other) {
    clear();
    append(other.data_, other.size_);
  }
  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  static std::size_t headroom(std::size_t count) { return count < 16384 ? count / 4 : count / 8; }
  [[nodiscard]] bool holds(std::size_t count) const {
    return data_ != nullptr && count <= capacity_;
  }
  void reallocate(std::size_t count, std::size_t spare) {
    // With 32 bits of address, a real count can have more bytes than a size_t holds.
    if (count > PTRDIFF_MAX / sizeof(T)) throw std::bad_alloc();
    const std::size_t capacity = count + spare;
    auto* fresh = static_cast<T*>(allocate((capacity + slack) * sizeof(T)));
    if (size_ != 0) std::memcpy(fresh, data_, size_ * sizeof(T));
    release(data_, bytes());
    data_ = fresh;
    capacity_ = capacity;
  }

  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

/// The memory that some buffers hold.
template <class... Buffers>
std::size_t bytes_of(const Buffers&... buffers) {
  return (buffers.bytes() + ...);
}

}  // namespace graze::detail
