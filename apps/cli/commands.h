#pragma once

// Each command takes its arguments as plain data, and calls `fail` on bad input.

#include <lacquer/filter_renderer.h>
#include <lacquer/media/video.h>
#include <lacquer/mesh.h>

namespace lacquer::cli {

/// For a command that has reported its own errors and gone on.
enum class Outcome { success, failure };

struct StackArgs {
  std::vector<std::string> looks;
  std::vector<std::string> specs;
  std::vector<std::string> import_folders;
  std::vector<std::string> plugins;
  std::string project_root;  ///< As in MaterialLibraryDesc.
};

LibraryDesc library_desc(const std::vector<std::string>& import_folders);
/// With no plugin in it yet.
Library make_library(const StackArgs& args);
/// Loads the plugins into `library`, and gives the looks' entries, then the specs.
Stack make_stack(const StackArgs& args, Library library);
inline Stack make_stack(const StackArgs& args) { return make_stack(args, make_library(args)); }

void report(const Diagnostic& error);
/// "1 thing", "2 things".
std::string count(std::size_t number, std::string_view thing);

struct ChainArgs {
  std::vector<std::string> words;    ///< Each is CSS, JSON or a SPEC.
  std::vector<std::string> shaders;  ///< Files whose filters can be named.
  FilterRun run;
};

/// With the shaders added under the names of their files.
FilterRegistry make_registry(const std::vector<std::string>& shaders, Library library);
/// `use` is a name, or a file, which is added.
Result<FilterRef> find_filter(const std::string& use, FilterRegistry& registry);
/// Adds the files that SPECs name to `registry`. Fails for a faulty entry.
FilterChain make_chain(const std::vector<std::string>& words, FilterRegistry& registry);

struct ApplyArgs {
  std::string input;
  std::string output;
  StackArgs stack;
  ChainArgs chain;  ///< For `filter`, which is `apply` with a UI filter chain after the effects.
  double time = 0;
  bool no_fuse = false;
  bool no_tonemap = false;
  bool watch = false;
  std::optional<int> quality;
  std::string format;  ///< The extension for a folder's images; empty to keep each one's.
  std::optional<media::FrameRange> frames;
  double duration = 3;  ///< Of a video made from a still.
  double frame_rate = 30;
};
Outcome apply(const ApplyArgs& args);
/// Applies again whenever a file that it reads changes, until Ctrl-C.
void watch(const ApplyArgs& args);

/// A still or a video that is drawn, as opposed to read.
struct FilmArgs {
  std::string output;
  std::optional<media::FrameRange> frames;
  double duration = 3;
  double frame_rate = 30;
  std::optional<int> quality;
};

struct RenderArgs {
  std::string file;
  FilmArgs film{.frame_rate = 60};
  bool duration_given = false;  ///< If not, a UI file's own counts.
  std::optional<Size> size;
  double time = 0;
  std::vector<std::string> settings;  ///< Each is key=value.
  StackArgs context;
  bool alpha = false;
  std::optional<Primitive> mesh;
  std::optional<std::uint32_t> samples;
};
void render(const RenderArgs& args);

/// A *.ui.json, or "-" for a program that drives a tree over standard input and output.
bool is_ui_file(const std::string& file);
void render_ui(const RenderArgs& args);
/// In a window, until it is closed.
void show(const std::string& file, const std::vector<std::string>& import_folders);
/// Gives the number of nodes.
std::size_t check_ui(const std::string& file, const Library& library);

/// Of `--set`.
std::vector<Setting> settings_of(const RenderArgs& args);

bool is_stage_file(const std::string& file);
void render_stage(const RenderArgs& args);
/// What a *.stage.toml, an atlas or a list of shaders holds. Nothing for any other file.
std::optional<std::string> check_stage(const std::string& file, const Library& library);

struct MorphArgs {
  std::string from;
  std::string to;
  std::string spec;
  FilmArgs film{.duration = 1};
  std::optional<double> progress;
  std::optional<Size> size;
  std::vector<std::string> import_folders;
};
void morph(const MorphArgs& args);

struct ExplainArgs {
  std::string scene;          ///< May be empty.
  std::vector<float> camera;  ///< Three numbers, or none for the scene's own.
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

/// Checks the plugins too, and lets looks use their effects.
Outcome check(const std::vector<std::string>& files, const StackArgs& context);
/// With no `output`, to standard output.
void compile(const std::string& file, const std::string& output, const StackArgs& context);
/// With no `uses`, all the built-in ones and those of the plugins.
void list_effects(const std::vector<std::string>& uses, const StackArgs& context, bool json);
/// With no `uses`, all the built-in ones.
void list_filters(FilterFamily family, const std::vector<std::string>& uses, const StackArgs& context, bool json);
/// Those of the working folder and the import folders too. With no `names`, all.
void list_nodes(const std::vector<std::string>& names, const StackArgs& context, bool json);
/// With no `output`, to standard output.
void write_types(const std::vector<std::string>& shaders, const std::string& output, const StackArgs& context);
/// `kind` is "effect", "filter", "morph" or "node".
void new_shader(std::string_view kind, const std::string& name);
void new_plugin(const std::string& name);

}  // namespace lacquer::cli
