// What becomes of users' files, whatever they are called and however a run ends.

#include <sys/resource.h>

#include "base/text.h"
#include "cli_test.h"

namespace lacquer::testing {
namespace {

namespace fs = std::filesystem;

class Files : public Cli {
 protected:
  Files() {
    folder_.write("noise.wgsl", R"(@fragment fn fragment(@builtin(position) p: vec4f) -> @location(0) vec4f {
      return vec4f(fract(sin(dot(p.xy, vec2f(13, 78))) * vec3f(4375, 2345, 9871)), 1);
    })");
  }

  std::ptrdiff_t file_count() const { return std::ranges::distance(fs::directory_iterator(folder_.path())); }
};

/// While it lives, a program that this one starts cannot write more than 1 KiB to a file.
class SmallDisk {
 public:
  SmallDisk() {
    getrlimit(RLIMIT_FSIZE, &usual_);
    const rlimit small{1024, usual_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
  }
  ~SmallDisk() { setrlimit(RLIMIT_FSIZE, &usual_); }

 private:
  rlimit usual_{};
};

TEST_F(Files, ANameIsOnlyAName) {
  const std::string name = R"(-it's "é" $(b);c:d,e=%03d*)";
  fs::copy(project_path("examples/looks/teal_and_orange.cube"), folder_ / (name + ".cube"));
  fs::copy(project_path("examples/materials/water.material"), folder_ / (name + ".material"));
  // Each makes the file with that ending. `{}` is the name.
  const std::pair<const char*, const char*> steps[] = {
      {".wgsl", "new effect -- {0}"},
      {".f.wgsl", "new filter -- {0}.f"},
      {".m.wgsl", "new morph -- {0}.m"},
      {".out.wgsl", "compile -o {0}.out.wgsl -- {0}.material"},
      {".ts", "types -o {0}.ts -- {0}.f.wgsl"},
      {".png", "render noise.wgsl --size 32x32 -o {0}.png"},
      {".mp4", "apply -e {0}.wgsl:weight=0.5 --duration 0.1 -o {0}.mp4 -- {0}.png"},
      {".mkv", "apply -o {0}.mkv -- {0}.mp4"},
      {".exr", "filter -o {0}.exr -- {0}.png {0}.f.wgsl"},
      {".tif", "morph --with {0}.m.wgsl -o {0}.tif -- {0}.png {0}.exr"},
  };
  const std::string word = shell_word(name);
  for (const auto& [ending, command] : steps) {
    const auto before = file_count();
    succeed(fmt::format(fmt::runtime(command), word));
    EXPECT_TRUE(fs::exists(folder_ / (name + ending))) << command;
    EXPECT_EQ(file_count(), before + 1) << command;
  }
  EXPECT_EQ(succeed(fmt::format("check -- {}.cube", word)), name + ".cube: ok, a colour table\n");
  succeed(fmt::format("explain --adapter discrete -e {}.wgsl", word));
}

TEST_F(Files, AFullDiskLeavesTheOldOutput) {
  const fs::path text = folder_.write("out.ts", "old"), image = folder_.write("out.exr", "old");
  const auto before = file_count();
  const auto on_small_disk = [&](const std::string& arguments) {
    const SmallDisk disk;
    return run(arguments);
  };
  EXPECT_TRUE(on_small_disk("types -o out.ts").err.contains("out.ts: error: cannot write the file"));
  EXPECT_EQ(on_small_disk("render noise.wgsl --size 512x512 -o out.exr").status, 1);
  EXPECT_EQ(contents_of(text), "old");
  EXPECT_EQ(contents_of(image), "old");
  EXPECT_EQ(file_count(), before);
}

TEST_F(Files, AKillInMidFilmLeavesTheOldOutput) {
  const fs::path film = folder_.write("out.mp4", "old");
  const std::string script = fmt::format(
      "cd {} || exit; {} render noise.wgsl --size 256x256 --quality 100 --duration 86400 -o out.mp4 & "
      "while kill -0 $! && ! test -s .lacquer-*.mp4; do sleep 0.05; done; kill -9 $!",
      shell_word(folder_.path().string()), shell_word(LACQUER_CLI));
  EXPECT_EQ(std::system(script.c_str()), 0);  // NOLINT(bugprone-command-processor): the test writes the text.
  EXPECT_EQ(contents_of(film), "old");
}

}  // namespace
}  // namespace lacquer::testing
