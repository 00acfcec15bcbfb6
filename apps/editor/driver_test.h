#pragma once

// Drives the real editor, on a display of its own, with the real input of xdotool.

#include <lacquer/media/image_file.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <map>
#include <sstream>
#include <thread>

#include "base/text.h"
#include "testing/errors.h"
#include "testing/files.h"
#include "testing/pictures.h"

namespace lacquer::testing {

class InTheEditor : public ::testing::Test {
 protected:
  struct Point {
    int x = 0, y = 0;
  };

  void SetUp() override {
    if (!succeeds("for tool in Xvfb xdotool import; do command -v $tool || exit 1; done >/dev/null"))
      GTEST_SKIP() << "driving the editor needs Xvfb, xdotool and ImageMagick";
    server_ = spawn(
        fmt::format("Xvfb -displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset >{} 2>/dev/null", own("display")));
    until([&] { return read("display").ends_with('\n'); }, "the display to start");
    display_ = fmt::format("unset WAYLAND_DISPLAY; export DISPLAY=:{}; ", trim(read("display")));
  }

  ~InTheEditor() override {
    stop(editor_, SIGKILL);
    stop(server_, SIGTERM);
  }

  /// `arguments` is shell text. It runs in `folder_`, in a window at the display's top left corner.
  void start(const std::string& arguments, std::string_view size = "1280x800") {
    std::filesystem::remove(private_ / "landmarks");
    editor_ = spawn(fmt::format("env XDG_STATE_HOME={} {} edit --size {} --landmarks {} {} >{} 2>&1", own("state"),
                                shell_word(LACQUER_CLI), size, own("landmarks"), arguments, own("log")));
    until([&] { return frames() > 0; }, "the first frame");
    window("windowmove %1 0 0 windowfocus %1");
  }
  void crash() { stop(editor_, SIGKILL); }
  /// Waits for it to end by itself, and gives the status of `wait`.
  int exit_status() {
    int status = -1;
    until([&] { return waitpid(editor_, &status, WNOHANG) != 0; }, "the editor to end");
    editor_ = 0;
    return status;
  }

  /// Gives xdotool a command, and waits until the editor has drawn what comes of it.
  void input(const std::string& command) {
    const int before = frames();
    xdotool(command);
    until([&] { return frames() >= before + 3; }, command);
  }
  void xdotool(const std::string& command) const { ASSERT_TRUE(succeeds("xdotool " + command)) << command; }
  void window(const std::string& command) const { xdotool("search --name Lacquer " + command); }
  void key(const std::string& keys) { input("key " + keys); }
  void type(const std::string& text) { input("type -- " + shell_word(text)); }
  void move(Point to) { input(fmt::format("mousemove {} {} mousemove {} {}", to.x + 1, to.y, to.x, to.y)); }
  void click(Point at, int button = 1) {
    move(at);
    input(fmt::format("click {}", button));
  }
  void click(const std::string& landmark, int button = 1) { click(at(landmark), button); }
  void drag(Point from, Point to, int button = 1) {
    move(from);
    input(fmt::format("mousedown {}", button));
    move({(from.x + to.x) / 2, (from.y + to.y) / 2});
    move(to);
    input(fmt::format("mouseup {}", button));
  }

  /// Waits for a landmark, and gives a point so far across and down it.
  Point at(const std::string& landmark, double across = 0.5, double down = 0.5) const {
    std::array<int, 4> box{};
    until([&] { return find(landmark, box); }, landmark);
    return {static_cast<int>(std::lerp(box[0], box[2], across)), static_cast<int>(std::lerp(box[1], box[3], down))};
  }
  bool shows(const std::string& landmark) const {
    std::array<int, 4> box{};
    return find(landmark, box);
  }
  int frames() const { return static_cast<int>(parse_number(split(read("landmarks"), ' ')[0]).value_or(0)); }
  /// Until nothing is compiling, playing or converging.
  void rest() const {
    until([&] { return split(read("landmarks"), '\n')[0].ends_with(" 1"); }, "the editor to rest");
  }

  /// sRGB codes from 0 to 1, of what is on the display once the editor is at rest.
  Image screen() const {
    rest();
    EXPECT_TRUE(succeeds("import -silent -window root -quality 0 PNG32:" + own("screen.png")));
    return unwrap(media::read_image(private_ / "screen.png")).image;
  }
  Rgba color_at(Point point) const { return pixel_at(screen(), point.x, point.y); }

  void until(const std::function<bool()>& done, const std::string& what) const {
    using namespace std::chrono_literals;
    for (const auto end = std::chrono::steady_clock::now() + 90s; !done(); std::this_thread::sleep_for(5ms))
      if (std::chrono::steady_clock::now() > end) throw std::runtime_error("gave up on " + what + "\n" + read("log"));
  }

  TemporaryFolder folder_;

 private:
  std::string own(std::string_view name) const { return shell_word((private_ / name).string()); }
  std::string read(std::string_view name) const {
    return std::filesystem::exists(private_ / name) ? contents_of(private_ / name) : "";
  }

  bool find(const std::string& landmark, std::array<int, 4>& box) const {
    std::istringstream lines(read("landmarks"));
    std::string name;
    std::getline(lines, name);
    while (lines >> box[0] >> box[1] >> box[2] >> box[3] && std::getline(lines, name))
      if (trim(name) == landmark) return true;
    return false;
  }

  pid_t spawn(const std::string& command, std::string_view how = "exec ") const {
    const std::string whole =
        fmt::format("{}cd {} && {}{}", display_, shell_word(folder_.path().string()), how, command);
    const pid_t child = fork();
    if (child != 0) return child;
    execl("/bin/sh", "sh", "-c", whole.c_str(), nullptr);
    _exit(127);
  }
  bool succeeds(const std::string& command) const {
    int status = -1;
    waitpid(spawn(command, ""), &status, 0);
    return status == 0;
  }
  static void stop(pid_t& child, int signal) {
    if (child > 0 && kill(child, signal) == 0) waitpid(child, nullptr, 0);
    child = 0;
  }

  TemporaryFolder private_;
  std::string display_;
  pid_t server_ = 0, editor_ = 0;
};

}  // namespace lacquer::testing
