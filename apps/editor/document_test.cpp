#include "editor/document.h"

#include <random>

#include "testing/errors.h"
#include "testing/files.h"

namespace lacquer::editor {
namespace {

using testing::contents_of;

class ADocument : public ::testing::Test {
 protected:
  Document open() const { return unwrap(Document::open(file_, folder_ / "journal")); }

  testing::TemporaryFolder folder_;
  std::filesystem::path file_ = folder_.write("a.txt", "one\n");
};

TEST_F(ADocument, UndoesAndRedoesAnyEdits) {
  Document document = open();
  std::mt19937 random(3);
  std::vector versions{document.text()};
  while (versions.size() < 200) {
    std::string text = versions.back();
    text.replace(random() % (text.size() + 1), random() % 3, random() % 4, "ab"[random() % 2]);
    if (text != versions.back()) versions.push_back(text);
    document.edit(text, "Typing");
  }
  for (std::size_t i = versions.size(); i-- > 0; document.undo()) ASSERT_EQ(document.text(), versions[i]);
  EXPECT_FALSE(document.dirty());
  for (std::size_t i = 0; i < versions.size(); ++i, document.redo()) ASSERT_EQ(document.text(), versions[i]);
}

TEST_F(ADocument, UndoesAGestureAsOneButNotPastASave) {
  Document document = open();
  for (const char* text : {"1", "12", "123"}) document.edit(text, "Drag", 7);
  unwrap(document.save());
  for (const char* text : {"1234", "12345"}) document.edit(text, "Drag", 7);
  document.undo();
  EXPECT_EQ(document.text(), "123");
  document.undo();
  EXPECT_EQ(document.text(), "one\n");
  EXPECT_EQ(document.undo_label(), "");
}

TEST_F(ADocument, KeepsItsMarkAndLineEndings) {
  for (const std::string before : {"\xEF\xBB\xBF# a\r\nb\r\n", "# a\r\nb\n", "# a\nb\n"}) {
    folder_.write("a.txt", before);
    Document document = open();
    EXPECT_TRUE(document.text().starts_with("# a"));
    document.edit(document.text() + "c\n", "Typing");
    unwrap(document.save());
    EXPECT_EQ(contents_of(file_), before + (before.ends_with("\r\n") ? "c\r\n" : "c\n"));
  }
}

TEST_F(ADocument, FollowsTheDiskOnlyWhileItHasNoUnsavedWork) {
  Document document = open();
  folder_.write("a.txt", "second\n");
  EXPECT_TRUE(document.check_disk());
  EXPECT_EQ(document.text(), "second\n");
  EXPECT_FALSE(document.dirty());

  document.edit("mine\n", "Typing");
  folder_.write("a.txt", "theirs\n");  // Of the same size, and perhaps the same time.
  EXPECT_TRUE(testing::fails_with(document.save(), "changed on disk"));
  EXPECT_EQ(document.text(), "mine\n");
  EXPECT_EQ(contents_of(file_), "theirs\n");

  document.take_theirs();
  EXPECT_EQ(document.text(), "theirs\n");
  document.undo();
  unwrap(document.save());
  EXPECT_EQ(contents_of(file_), "mine\n");

  std::filesystem::remove(file_);
  EXPECT_TRUE(document.check_disk());
  EXPECT_TRUE(document.dirty());
}

TEST_F(ADocument, SurvivesACrash) {
  {
    Document lost = open();
    lost.edit("work\n", "Typing");
    unwrap(lost.write_journal());
    Document unnamed = Document::untitled(file_, "", folder_ / "journal");
    unnamed.edit("more\n", "Typing");
    unwrap(unnamed.write_journal());
  }
  EXPECT_EQ(Document::journaled(folder_ / "journal"), (std::vector{file_, folder_ / "a_2.txt"}));
  EXPECT_EQ(unwrap(Document::open(folder_ / "a_2.txt", folder_ / "journal")).text(), "more\n");
  EXPECT_EQ(open().text(), "work\n");
  EXPECT_FALSE(open().in_conflict());

  folder_.write("a.txt", "meanwhile\n");
  Document found = open();
  EXPECT_TRUE(found.in_conflict());
  found.keep_mine();
  unwrap(found.save());
  EXPECT_FALSE(open().recovered());
  EXPECT_EQ(open().text(), "work\n");
}

}  // namespace
}  // namespace lacquer::editor
