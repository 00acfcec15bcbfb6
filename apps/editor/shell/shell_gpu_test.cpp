#include "editor/driver_test.h"

namespace lacquer::testing {
namespace {

using namespace std::chrono_literals;

class Shell : public InTheEditor {
 protected:
  void start_typing() {
    start("", "800x500");
    click("file.notes.json");
    click("text");
    key("ctrl+End");
    type("2");
  }

  std::filesystem::path file_ = folder_.write("notes.json", "1");
};

TEST_F(Shell, AsksBeforeItLosesWork) {
  start_typing();
  key("ctrl+q");
  click("close.cancel");
  EXPECT_EQ(contents_of(file_), "1");
  key("ctrl+q");
  move(at("close.save"));
  xdotool("click 1");
  EXPECT_EQ(exit_status(), 0);
  EXPECT_EQ(contents_of(file_), "12");
}

TEST_F(Shell, KeepsWorkThroughACrashAndAChangeOnDisk) {
  start_typing();
  rest();
  crash();
  start("", "800x500");
  click("welcome.notes.json");
  folder_.write("notes.json", "other");
  at("conflict.mine");
  key("ctrl+s");
  EXPECT_EQ(contents_of(file_), "other");
  click("conflict.mine");
  key("ctrl+s");
  EXPECT_EQ(contents_of(file_), "12");
}

TEST_F(Shell, DrawsNothingWhileIdleAndOutlivesItsWindowsTroubles) {
  folder_.write("broken.scene.toml", "[[mesh");
  folder_.write("broken.material", "{");
  folder_.write("broken.png", "not a picture");
  start("broken.scene.toml broken.material broken.png missing.wgsl", "800x500");
  at("status.error");
  window("windowsize %1 1 1");
  window("windowunmap --sync %1 windowmap --sync %1 windowsize %1 700 400 windowfocus %1");
  click("tab.broken.material");
  rest();
  const int before = frames();
  std::this_thread::sleep_for(400ms);
  EXPECT_EQ(frames(), before);
  xdotool("key ctrl+q");
  EXPECT_EQ(exit_status(), 0);
}

}  // namespace
}  // namespace lacquer::testing
