#pragma once

#include <filesystem>
#include <memory>

#include "graze/world.hpp"

namespace graze::io {

/// What a Recorder is unless it writes CSV. It taps a World, and logs each call made on it.
class CallRecorder {
 public:
  explicit CallRecorder(const std::filesystem::path& path);
  CallRecorder(const CallRecorder&) = delete;
  CallRecorder& operator=(const CallRecorder&) = delete;
  ~CallRecorder();

  bool record(const World& world);

 private:
  struct SharedLog;
  class LoggingTap;

  std::shared_ptr<SharedLog> shared_;
  /// That of the latest World, or null before the first.
  std::shared_ptr<detail::Tap> tap_;
};

}  // namespace graze::io
