#include <CLI/CLI.hpp>
#include <csignal>

#include "base/failure.h"
#include "base/text.h"
#include "commands.h"
#include "editor/editor.h"

namespace lacquer::cli {
namespace {

constexpr int bad_input = 1;
constexpr int bad_usage = 2;

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "lacquer " LACQUER_VERSION);
    app_.require_subcommand(0, 1);
    app_.footer("`lacquer COMMAND --help` says more about each.");
    add_apply();
    add_filter();
    add_render();
    add_show();
    add_morph();
    add_explain();
    add_bench();
    add_check();
    add_compile();
    add_list();
    add_types();
    add_new();
    add_edit();
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : bad_usage;
    }
    if (!action_) {
      fmt::print(stderr, "{}", app_.help());
      return bad_usage;
    }
    const Result<> result = capture([&] {
      action_();
      if (std::fflush(stdout) != 0) fail(Code::io, {}, "cannot write to standard output");
    });
    if (!result) report(result.error());
    return result && outcome_ == Outcome::success ? 0 : bad_input;
  }

 private:
  CLI::App& command(CLI::App& parent, const std::string& name, const std::string& summary,
                    std::function<void()> action) {
    return *parent.add_subcommand(name, summary)->callback([this, action = std::move(action)] { action_ = action; });
  }

  static void add_import_option(CLI::App& command, std::vector<std::string>& folders) {
    command.add_option("-I,--import", folders, "Another folder for #import to look in")
        ->type_name("FOLDER")
        ->allow_extra_args(false);
  }

  static void add_material_options(CLI::App& command, StackArgs& args) {
    command
        .add_option("-I,--import", args.import_folders, "Another folder for #import, and with more *.node.wgsl files")
        ->type_name("FOLDER")
        ->allow_extra_args(false);
    command
        .add_option("--project", args.project_root,
                    "The folder that a material's paths start from [the nearest that fits]")
        ->type_name("FOLDER");
  }

  static void add_plugin_option(CLI::App& command, StackArgs& args) {
    command.add_option("--plugin", args.plugins, "A shared library of effects. It runs as a program does")
        ->type_name("FILE")
        ->allow_extra_args(false);
  }

  static void add_stack_options(CLI::App& command, StackArgs& args) {
    command
        .add_option("-e,--effect", args.specs,
                    "An effect's name or file, then optionally :key=value,key=value. Effects run in the order given; "
                    "the key `weight` fades any of them")
        ->type_name("SPEC")
        ->allow_extra_args(false);
    command.add_option("--look", args.looks, "A *.look.toml, whose effects run first")
        ->type_name("FILE")
        ->allow_extra_args(false);
    add_import_option(command, args.import_folders);
    add_plugin_option(command, args);
  }

  template <class MaybeSize>
  static void add_size_option(CLI::App& command, MaybeSize& size, std::string_view usual = "1920x1080") {
    const auto set = [&size](const std::string& text) {
      const auto parsed = parse_size(text);
      if (!parsed) throw CLI::ValidationError("--size", "expected WIDTHxHEIGHT, such as 1920x1080");
      size = *parsed;
    };
    command.add_option_function<std::string>("--size", set, fmt::format("Of the frame [{}]", usual))->type_name("WxH");
  }

  static media::FrameRange parse_frames(const std::string& text) {
    const auto index = [](std::string_view digits) -> std::optional<std::size_t> {
      if (digits.empty()) return std::nullopt;
      if (digits.size() > 9 || digits.find_first_not_of("0123456789") != std::string_view::npos)
        throw CLI::ValidationError("--frames", "frames are whole numbers from 0");
      return static_cast<std::size_t>(*parse_number(digits));
    };
    const auto ends = split(text, ':');
    const media::FrameRange range{index(ends.front()).value_or(0), index(ends.back())};
    if (ends.size() != 2 || (range.end && *range.end <= range.begin))
      throw CLI::ValidationError("--frames", "expected A:B, with B after A");
    return range;
  }

  template <class Args>
  static void add_video_options(CLI::App& command, Args& args) {
    command.add_option("--quality", args.quality, "For JPEG, WebP and video")->check(CLI::Range(1, 100));
    command
        .add_option_function<std::string>(
            "--frames", [&args](const std::string& text) { args.frames = parse_frames(text); },
            "Only frames A up to but not including B, counted from 0")
        ->type_name("A:B");
    command
        .add_option("--duration", args.duration,
                    fmt::format("Seconds of video, unless the input is one [{}]", args.duration))
        ->check(CLI::Range(0.001, 86400.0).description(""))
        ->type_name("S");
    command.add_option("--fps", args.frame_rate, fmt::format("Its frames for each second [{}]", args.frame_rate))
        ->check(CLI::Range(0.1, 1000.0).description(""))
        ->type_name("N");
  }

  static void add_film_options(CLI::App& command, FilmArgs& args) {
    command.add_option("-o,--output", args.output, "An image or a video, whose extension picks the format")
        ->required()
        ->type_name("OUT");
    add_video_options(command, args);
  }

  void add_render() {
    CLI::App& sub =
        command(app_, "render", "Draw a scene, a material, a stage, a UI tree or a code shader, as an image or a video",
                [&] { render(render_); });
    sub.add_option(
           "FILE", render_.file,
           "A *.scene.toml, a glTF model, a *.material, a *.stage.toml, a *.ui.json, or WGSL, GLSL or ShaderToy code")
        ->required();
    add_film_options(sub, render_.film);
    sub.parse_complete_callback([&] { render_.duration_given = sub.count("--duration") > 0; });
    add_size_option(sub, render_.size, "1920x1080; 512x512 for a material; a stage's or a UI file's own");
    sub.add_option("--time", render_.time, "Seconds on the clock at the first frame. Buffers are run up to then")
        ->type_name("S");
    sub.add_option("--set", render_.settings, "A parameter's value, or a key of a scene or a stage, such as camera.fov")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    sub.add_flag("--alpha", render_.alpha, "Keep the shader's alpha; by default the picture is opaque");
    const auto set_mesh = [this](const std::string& name) {
      const Result<Primitive> shape = primitive_named(name);
      if (!shape) throw CLI::ValidationError("--mesh", shape.error().message + "; " + shape.error().hint);
      render_.mesh = *shape;
    };
    sub.add_option_function<std::string>(
           "--mesh", set_mesh,
           "What a material or a code shader is shown on: sphere, cube, torus... A quad fills the frame [sphere]")
        ->type_name("SHAPE");
    sub.add_option("--samples", render_.samples, "For each pixel of a scene [9; 256 if it is path traced]")
        ->check(CLI::PositiveNumber.description(""))
        ->type_name("N");
    add_material_options(sub, render_.context);
    add_plugin_option(sub, render_.context);
    sub.footer(
        "Examples:\n"
        "  lacquer render room.scene.toml -o room.png --set gi=ray_traced\n"
        "  lacquer render rust.material -o rust.png --mesh quad --size 2048x2048\n"
        "  lacquer render clouds.glsl -o clouds.png --size 1280x720 --time 4\n"
        "  lacquer render fluid.json -o fluid.mp4 --duration 10 --set iMouse=640,360,1,1\n"
        "  lacquer render menu.ui.json -o menu.mp4");
  }

  void add_show() {
    CLI::App& sub = command(app_, "show", "Play a UI tree in a window", [&] { show(name_, context_.import_folders); });
    sub.add_option("FILE", name_, "A *.ui.json, or - for JSON lines from a program")->required();
    add_import_option(sub, context_.import_folders);
  }

  void add_morph() {
    CLI::App& sub =
        command(app_, "morph", "Turn one image into another, as a frame or a video", [&] { morph(morph_); });
    sub.add_option("FROM", morph_.from, "The image that it starts on")->required();
    sub.add_option("TO", morph_.to, "The image that it ends on, which is scaled and cropped to cover the frame")
        ->required();
    sub.add_option("--with", morph_.spec, "A morph's name or file, then optionally :key=value,key=value")
        ->required()
        ->type_name("SPEC");
    add_film_options(sub, morph_.film);
    sub.add_option("--progress", morph_.progress, "For an image: from 0 to 1 [0.5]")
        ->check(CLI::Range(0.0, 1.0).description(""))
        ->type_name("P");
    add_size_option(sub, morph_.size, "that of FROM");
    add_import_option(sub, morph_.import_folders);
    sub.footer(
        "Examples:\n"
        "  lacquer morph a.jpg b.jpg -o half.png --with cube.glsl --progress 0.5\n"
        "  lacquer morph a.jpg b.jpg -o wipe.mp4 --with wind.glsl:size=0.4 --duration 2");
  }

  void add_apply() {
    CLI::App& sub = command(app_, "apply", "Run effects on an image, a folder or a video", [&] {
      if (apply_.watch) return watch(apply_);
      outcome_ = apply(apply_);
    });
    sub.add_option("IN", apply_.input, "An image (PNG, JPEG, WebP, TIFF, EXR, HDR), a video or a folder")->required();
    sub.add_option("-o,--output", apply_.output, "A file, whose extension picks the format, or a folder")
        ->required()
        ->type_name("OUT");
    add_stack_options(sub, apply_.stack);
    sub.add_option("--time", apply_.time, "Seconds on the clock of animated effects, at the first frame")
        ->type_name("S");
    sub.add_flag("--watch", apply_.watch,
                 "Run again whenever the input or a file of the effects changes, until Ctrl-C");
    sub.add_flag("--no-fuse", apply_.no_fuse, "One pass for each effect; the picture is the same");
    sub.add_flag("--no-tonemap", apply_.no_tonemap,
                 "Clip HDR input that goes to an ordinary file, instead of tone mapping it");
    sub.add_option("--format", apply_.format, "For a folder: the extension to write images with")->type_name("EXT");
    add_video_options(sub, apply_);
    sub.footer(
        "Examples:\n"
        "  lacquer apply photo.jpg -o out.png -e sepia:weight=0.5 -e my_effect.wgsl\n"
        "  lacquer apply shots -o graded --look noir.look.toml\n"
        "  lacquer apply photo.jpg -o loop.mp4 -e film_grain --duration 5");
  }

  void add_filter() {
    CLI::App& sub = command(app_, "filter", "Run a UI filter chain on an image, a folder or a video",
                            [&] { outcome_ = apply(apply_); });
    ChainArgs& chain = apply_.chain;
    sub.add_option("IN", apply_.input, "An image, a video or a folder")->required();
    sub.add_option("CHAIN", chain.words,
                   "CSS, JSON, a *.json file, or a filter's name or file and then :key=value,key=value. Several run in "
                   "the order given")
        ->required();
    sub.add_option("-o,--output", apply_.output, "A file, whose extension picks the format, or a folder")
        ->required()
        ->type_name("OUT");
    sub.add_option("--shader", chain.shaders, "A filter's file, so that JSON can name it")
        ->type_name("FILE")
        ->allow_extra_args(false);
    sub.add_option_function<std::string>(
           "--edges",
           [&](const std::string& word) {
             chain.run.edges = word == "extend" ? FilterEdges::extend : FilterEdges::transparent;
           },
           "What lies beyond the image: nothing, as on a page, or its edge pixels [transparent]")
        ->transform(CLI::IsMember({"transparent", "extend"}, CLI::ignore_case));
    sub.add_option("--scale", chain.run.scale, "The image's pixels for each px [1]")
        ->check(CLI::Range(0.01, 100.0).description(""))
        ->type_name("N");
    sub.add_option("--time", apply_.time, "Seconds on the clock, at the first frame")->type_name("S");
    sub.add_flag("--no-fuse", apply_.no_fuse, "One pass for each filter; the picture is the same");
    add_import_option(sub, apply_.stack.import_folders);
    sub.footer(
        "Examples:\n"
        "  lacquer filter logo.png -o out.png 'drop-shadow(0 2px 6px #0008) hue-rotate(90deg)'\n"
        "  lacquer filter logo.png -o out.png '{\"name\": \"outline\", \"params\": {\"width\": 3}}'\n"
        "  lacquer filter logo.png -o out.png bloom:radius=20 scanlines.wgsl:spacing=3");
  }

  void add_explain() {
    CLI::App& sub = command(app_, "explain", "Show the GPU passes that effects become, and why each ends",
                            [&] { explain(explain_); });
    CLI::Option* scene =
        sub.add_option("SCENE", explain_.scene, "A *.scene.toml, whose GI tier, volumes and effects to show");
    sub.add_option("--camera", explain_.camera, "Where in the scene [its own camera]")
        ->delimiter(',')
        ->expected(3)
        ->allow_extra_args(false)
        ->needs(scene)
        ->type_name("X,Y,Z");
    add_stack_options(sub, explain_.stack);
    add_size_option(sub, explain_.size);
    sub.add_option("--adapter", explain_.adapter, "Plan for this kind, and not for this machine's")
        ->transform(CLI::IsMember({"discrete", "integrated", "software"}, CLI::ignore_case));
    sub.add_flag("--no-fuse", explain_.no_fuse, "One pass for each effect");
    sub.add_flag("--wgsl", explain_.wgsl, "Also each pass's shader");
    sub.add_flag("--json", explain_.json, "As JSON");
    sub.footer("Example:\n  lacquer explain -e color_split -e sepia -e vignette");
  }

  void add_bench() {
    CLI::App& sub =
        command(app_, "bench", "Time effects against their unfused forms and a copy", [&] { benchmark(bench_); });
    add_stack_options(sub, bench_.stack);
    add_size_option(sub, bench_.size);
    sub.add_flag("--json", bench_.json, "As JSON");
    sub.footer("Times are medians on the GPU's clock, for rgba16float noise.");
  }

  void add_check() {
    CLI::App& sub = command(app_, "check", "Validate any file that Lacquer reads, with no GPU",
                            [&] { outcome_ = check(files_, context_); });
    sub.add_option("FILE", files_, "A shader, a look, a scene, a model, a material, a stage or a UI file");
    add_material_options(sub, context_);
    add_plugin_option(sub, context_);
    sub.parse_complete_callback([&] {
      if (files_.empty() && context_.plugins.empty()) throw CLI::RequiredError("FILE");
    });
  }

  void add_compile() {
    CLI::App& sub =
        command(app_, "compile", "Write a shader or a material as stand-alone WGSL, with its imports folded in",
                [&] { compile(name_, output_, context_); });
    sub.add_option("FILE", name_, "A shader or a material")->required();
    sub.add_option("-o,--output", output_, "By default, standard output")->type_name("OUT.wgsl");
    add_material_options(sub, context_);
  }

  void add_list() {
    CLI::App& kinds = *app_.add_subcommand("list", "Show what is built in")->require_subcommand(1);
    CLI::App& effects =
        command(kinds, "effects", "Effects and their parameters", [&] { list_effects(files_, context_, json_); });
    effects.add_option("NAME", files_, "Only these effects or files, in full");
    add_plugin_option(effects, context_);
    effects.add_flag("--json", json_, "As JSON");
    for (const auto& [name, family] :
         {std::pair("filters", FilterFamily::filter), std::pair("morphs", FilterFamily::morph)}) {
      CLI::App& sub = command(kinds, name, fmt::format("UI {} and their parameters", name),
                              [this, family] { list_filters(family, files_, context_, json_); });
      sub.add_option("NAME", files_, "Only these, or these files, in full");
      sub.add_flag("--json", json_, "As JSON");
    }
    CLI::App& nodes =
        command(kinds, "nodes", "Material nodes and their pins", [&] { list_nodes(files_, context_, json_); });
    nodes.add_option("NAME", files_, "Only these, in full");
    add_material_options(nodes, context_);
    nodes.add_flag("--json", json_, "As JSON");
  }

  void add_types() {
    CLI::App& sub = command(app_, "types", "Write the names and parameters of filters and morphs as TypeScript",
                            [&] { write_types(files_, output_, context_); });
    sub.add_option("FILE", files_, "Your own filters and morphs");
    sub.add_option("-o,--output", output_, "By default, standard output")->type_name("FILE.ts");
    add_import_option(sub, context_.import_folders);
  }

  void add_new() {
    CLI::App& kinds = *app_.add_subcommand("new", "Write a starter file")->require_subcommand(1);
    for (const char* kind : {"effect", "filter", "morph"})
      command(kinds, kind, fmt::format("A working {}, as NAME.wgsl", kind), [this, kind] { new_shader(kind, name_); })
          .add_option("NAME", name_, "Its name or path")
          ->required();
    command(kinds, "node", "A working material node, as NAME.node.wgsl", [&] { new_shader("node", name_); })
        .add_option("NAME", name_, "Its name or path")
        ->required();
    command(kinds, "shadertoy", "A working ShaderToy shader, as NAME.glsl", [&] { new_shader("shadertoy", name_); })
        .add_option("NAME", name_, "Its name or path")
        ->required();
    command(kinds, "plugin", "A working native plugin, as NAME.c, and its header", [&] { new_plugin(name_); })
        .add_option("NAME", name_, "Its name or path")
        ->required();
  }

  void add_edit() {
    CLI::App& sub = command(app_, "edit", "Open the editor", [&] {
      edit_.library = library_desc(context_.import_folders);
      edit_.plugins = context_.plugins;
      unwrap(editor::run(edit_));
    });
    sub.add_option("FILE", edit_.files, "Looks, scenes, stages, materials, shaders, UI files, images or videos");
    sub.add_option("--screenshot", edit_.screenshot, "Draw the window to an image and stop. Needs no display")
        ->type_name("OUT.png");
    add_size_option(sub, edit_.size, "1600x900");
    sub.add_option("--scale", edit_.scale, "Pixels for each logical one [the display's]")
        ->check(CLI::Range(0.5, 4.0).description(""))
        ->type_name("N");
    sub.add_option("--landmarks", edit_.landmarks, "Keep a list of where the controls are, for a program that clicks")
        ->type_name("FILE");
    add_import_option(sub, context_.import_folders);
    add_plugin_option(sub, context_);
  }

  CLI::App app_{"Lacquer runs small shader effects as the fewest GPU passes.", "lacquer"};
  std::function<void()> action_;
  Outcome outcome_ = Outcome::success;
  ApplyArgs apply_;
  RenderArgs render_;
  MorphArgs morph_;
  ExplainArgs explain_;
  BenchArgs bench_;
  editor::Options edit_;
  std::vector<std::string> files_;
  StackArgs context_;  ///< Import folders and plugins, for the commands that have no stack.
  std::string name_;
  std::string output_;
  bool json_ = false;
};

}  // namespace
}  // namespace lacquer::cli

int main(int argc, char** argv) {
  // A closed pipe or a file-size limit is then an error from the write.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return lacquer::cli::CommandLine().run(argc, argv);
  } catch (const std::exception& error) {
    lacquer::cli::report({.message = error.what()});
    return lacquer::cli::bad_input;
  }
}
