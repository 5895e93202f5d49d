#include "graze/isa.hpp"

#include <array>
#include <string>

#if defined(__APPLE__)
#include <sys/sysctl.h>
#endif

#include "compiler.hpp"
#include "graze/error.hpp"
#include "runtime/dispatch.hpp"

namespace graze {
namespace {

constexpr std::array slowest_first{Isa::scalar, Isa::sse2, Isa::avx2,
                                   Isa::avx512, Isa::neon, Isa::wasm};

#if defined(GRAZE_X86_64) && defined(__APPLE__)
// The compiler's own test needs a runtime library that not every toolchain for macOS has.
template <typename... Names>
bool system_has(Names... features) {
  const auto has = [](const std::string& feature) {
    int value = 0;
    std::size_t size = sizeof value;
    return sysctlbyname(("hw.optional." + feature).c_str(), &value, &size, nullptr, 0) == 0 &&
           value != 0;
  };
  return (has(features) && ...);
}

[[maybe_unused]] bool runs_avx2() {
  static const bool has = system_has("avx2_0", "bmi1", "bmi2");
  return has;
}

[[maybe_unused]] bool runs_avx512() {
  static const bool has =
      runs_avx2() && system_has("avx512f", "avx512cd", "avx512dq", "avx512bw", "avx512vl");
  return has;
}
#elif defined(GRAZE_X86_64)
[[maybe_unused]] bool runs_avx2() { return detail::cpu_has_avx2(); }
[[maybe_unused]] bool runs_avx512() { return detail::cpu_has_avx512(); }
#endif

const detail::KernelTable* find_kernels(Isa isa) {
  switch (isa) {
#if defined(GRAZE_HAS_scalar)
    case Isa::scalar:
      return &detail::scalar_kernels;
#endif
#if defined(GRAZE_HAS_sse2)
    case Isa::sse2:
      return &detail::sse2_kernels;
#endif
#if defined(GRAZE_HAS_avx2)
    case Isa::avx2:
      return runs_avx2() ? &detail::avx2_kernels : nullptr;
#endif
#if defined(GRAZE_HAS_avx512)
    case Isa::avx512:
      return runs_avx512() ? &detail::avx512_kernels : nullptr;
#endif
#if defined(GRAZE_HAS_neon)
    case Isa::neon:
      return &detail::neon_kernels;
#endif
#if defined(GRAZE_HAS_wasm)
    case Isa::wasm:
      return &detail::wasm_kernels;
#endif
    default:
      return nullptr;
  }
}

}  // namespace

std::vector<Isa> supported_isas() {
  std::vector<Isa> isas;
  for (const Isa isa : slowest_first) {
    if (find_kernels(isa) != nullptr) isas.push_back(isa);
  }
  return isas;
}

std::string_view name(Isa isa) {
  constexpr std::array<std::string_view, 7> names{"best",   "scalar", "sse2", "avx2",
                                                  "avx512", "neon",   "wasm"};
  const auto index = static_cast<std::size_t>(isa);
  return index < names.size() ? names[index] : "unknown";
}

const detail::KernelTable& detail::kernels_for(Isa isa) {
  for (auto next = slowest_first.rbegin(); next != slowest_first.rend(); ++next) {
    if (isa != Isa::best && isa != *next) continue;
    if (const KernelTable* kernels = find_kernels(*next)) return *kernels;
  }
  std::string message = "isa is " + std::string(name(isa)) + ", but this CPU and build have only";
  for (const Isa supported : supported_isas()) message.append(" ").append(name(supported));
  throw Error(message);
}

}  // namespace graze
