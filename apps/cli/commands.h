#pragma once

// Each command takes its arguments as plain data, and calls `fail` on bad input.

#include <lacquer/media/video.h>
#include <lacquer/stack.h>

namespace lacquer::cli {

/// For a command that has reported its own errors and gone on.
enum class Outcome { success, failure };

struct StackArgs {
  std::vector<std::string> looks;
  std::vector<std::string> specs;
  std::vector<std::string> import_folders;
};

/// The looks' entries, then the specs.
Stack make_stack(const StackArgs& args);

void report(const Diagnostic& error);

struct ApplyArgs {
  std::string input;
  std::string output;
  StackArgs stack;
  double time = 0;
  bool no_fuse = false;
  bool no_tonemap = false;
  std::optional<int> quality;
  std::string format;  ///< The extension for a folder's images; empty to keep each one's.
  std::optional<media::FrameRange> frames;
  double duration = 3;  ///< Of a video made from a still.
  double frame_rate = 30;
};
Outcome apply(const ApplyArgs& args);

struct ExplainArgs {
  StackArgs stack;
  Size size{1920, 1080};
  std::string adapter;  ///< Empty for this machine's.
  bool no_fuse = false;
  bool json = false;
  bool wgsl = false;
};
void explain(const ExplainArgs& args);

struct BenchArgs {
  StackArgs stack;
  Size size{1920, 1080};
  bool json = false;
};
void benchmark(const BenchArgs& args);

Outcome check(const std::vector<std::string>& files, const std::vector<std::string>& import_folders);
/// With no `output`, to standard output.
void compile(const std::string& file, const std::string& output, const std::vector<std::string>& import_folders);
/// With no `uses`, all the built-in ones.
void list_effects(std::vector<std::string> uses, bool json);
void new_effect(const std::string& name);

}  // namespace lacquer::cli
