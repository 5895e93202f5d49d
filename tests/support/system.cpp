#include "support/system.hpp"

#include <algorithm>
#include <new>
#include <stdexcept>

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#if !defined(NOMINMAX)
#define NOMINMAX
#endif
#include <windows.h>

#include <thread>
// The tests use these two words as names.
#undef far
#undef near
#else
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace graze::test {
namespace {

#if defined(_WIN32)
std::size_t page_size() { return 4096; }

char* map_pages(std::size_t bytes) {
  return static_cast<char*>(VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE));
}
bool forbid_page(char* page) { return VirtualFree(page, page_size(), MEM_DECOMMIT) != 0; }
void unmap_pages(char* pages, std::size_t /*bytes*/) { VirtualFree(pages, 0, MEM_RELEASE); }
#else
std::size_t page_size() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

char* map_pages(std::size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return pages == MAP_FAILED ? nullptr : static_cast<char*>(pages);
}
bool forbid_page(char* page) { return mprotect(page, page_size(), PROT_NONE) == 0; }
void unmap_pages(char* pages, std::size_t bytes) { munmap(pages, bytes); }
#endif

/// Makes a call on this thread, whose stack is new. `lowest()` gives the stack's lowest address.
template <class Lowest>
std::size_t depth_of(const std::function<void()>& call, Lowest lowest) {
  const char top = 1;
  call();
  const char* deepest = std::find_if(lowest(), &top, [](char byte) { return byte != 0; });
  return static_cast<std::size_t>(&top - deepest);
}

}  // namespace

FencedBlock::FencedBlock(std::size_t bytes)
    : mapped_bytes_((bytes / page_size() + 2) * page_size()), mapping_(map_pages(mapped_bytes_)) {
  if (mapping_ == nullptr) throw std::bad_alloc();
  char* fence = mapping_ + mapped_bytes_ - page_size();
  if (!forbid_page(fence)) throw std::bad_alloc();
  data_ = fence - bytes;
}

FencedBlock::~FencedBlock() { unmap_pages(mapping_, mapped_bytes_); }

#if defined(_WIN32)
std::size_t stack_used_by(const std::function<void()>& call) {
  // Windows commits a stack as it grows, so only the pages above its guard page can be read.
  const auto lowest = [] {
    const char here = 0;
    MEMORY_BASIC_INFORMATION region{};
    VirtualQuery(&here, &region, sizeof region);
    const char* page = static_cast<const char*>(region.AllocationBase);
    while (VirtualQuery(page, &region, sizeof region) != 0 &&
           (region.State != MEM_COMMIT || region.Protect != PAGE_READWRITE)) {
      page += region.RegionSize;
    }
    return page;
  };
  std::size_t used = 0;
  std::thread([&] { used = depth_of(call, lowest); }).join();
  return used;
}
#else
std::size_t stack_used_by(const std::function<void()>& call) {
  constexpr std::size_t stack_bytes = std::size_t{256} << 10U;
  const FencedBlock stack(stack_bytes);
  std::size_t used = 0;
  auto measure = [&] {
    used = depth_of(call, [&] { return static_cast<const char*>(stack.data()); });
  };
  const auto start = [](void* erased) -> void* {
    (*static_cast<decltype(measure)*>(erased))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_t thread{};
  pthread_attr_init(&attributes);
  const bool started = pthread_attr_setstack(&attributes, stack.data(), stack_bytes) == 0 &&
                       pthread_create(&thread, &attributes, start, &measure) == 0;
  pthread_attr_destroy(&attributes);
  if (!started) throw std::runtime_error("a thread did not start on a stack of our own");
  pthread_join(thread, nullptr);
  return used;
}
#endif

}  // namespace graze::test
