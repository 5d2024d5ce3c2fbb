// Where the source of a Jason project is found.

#include "doxa/java/project_sources.hpp"
#include "java/linked.hpp"
#include "support/doxa_process.hpp"

namespace doxa::java::testing {
namespace {

namespace fs = std::filesystem;

class ProjectFolder {
 public:
  ProjectFolder() : root_(fs::path(scratch_.write("team.mas2j", "")).parent_path()) {}

  ProjectFolder& with(const std::string& path, const std::string& text) {
    fs::create_directories((root_ / path).parent_path());
    scratch_.write(path, text);
    return *this;
  }

  ProjectSources sources(const std::string& folder = ".",
                         const std::vector<std::string>& class_path = {}) const {
    fs::create_directories(root_ / folder);
    return ProjectSources(root_ / folder, class_path);
  }

  std::string hint_for(const std::string& name) const {
    try {
      return sources().require(name, {});
    } catch (const InputError& error) {
      return error.diagnostic().hint;
    }
  }

  std::string output_of(const std::string& name) const {
    const ProjectSources found = sources();
    return Linked(LinkRequest{.roots = found.roots(), .class_files = found.class_files()},
                  "static void start() { " + name + ".main(); }")
        .paths();
  }

  /// Of statements that run in the folder "app".
  std::string outcome(const std::string& statements) const {
    return Linked(LinkRequest{.texts = {{"Main.java", "import java.io.*; import java.nio.file.*;" +
                                                          main_class(statements)}},
                              .working_folder = (root_ / "app").string()},
                  "static void start() { Main.main(); }")
        .paths();
  }

  const fs::path& root() const { return root_; }

 private:
  doxa::testing::ScratchFolder scratch_;
  fs::path root_;
};

TEST(ProjectSources, AreWhereAFileDeclaresThem) {
  ProjectFolder project;
  project
      .with("Env.java",
            "/* package no; */ package example; import other.*; public class Env {"
            "public static void main() { System.out.print(new Helper().n + Tool.n); } }")
      .with("src/env/odd/Misc.java",
            "package example; @Deprecated(since = \"class No\") class First { class Inner {} }"
            "// class Commented {}\nclass Helper { int n = 1; char c = '}'; }")
      .with("src/agt/Tool.java", "package other; public interface Tool { int n = 2; }");
  EXPECT_EQ(project.output_of("example.Env"), "3");
  for (const char* name : {"Env", "example.Inner", "example.Commented", "example.No", "no.Env"}) {
    EXPECT_FALSE(project.sources().has_source(name)) << name;
  }
  EXPECT_EQ(project.hint_for("example.First$Inner"), "example.First.Inner");
}

TEST(ProjectSources, MayLieOutsideTheProjectFilesFolder) {
  ProjectFolder project;
  project.with("app/build.gradle", "srcDirs = [\n'../a',\n\"../b\"]\n// srcDir '../c'")
      .with("a/A.java", "class A {}")
      .with("b/B.java", "class B {}")
      .with("c/C.java", "class C {}")
      .with("src/main/java/D.java", "class D {}");
  EXPECT_TRUE(project.sources("app").has_source("A"));
  EXPECT_TRUE(project.sources("app").has_source("B"));
  EXPECT_FALSE(project.sources("app").has_source("C"));
  EXPECT_TRUE(project.sources("app", {"../c/**/*.jar"}).has_source("C"));
  EXPECT_FALSE(project.sources("app").has_source("D"));
  EXPECT_TRUE(project.sources("src/main/resources").has_source("D"));
}

TEST(ProjectSources, ThatAreLackingAreExplained) {
  ProjectFolder project;
  project.with("bin/classes/a/Old.class", "")
      .with("lib/search.jar", "PK search/Star.class")
      .with("Env.java", "package example; class Env {}");
  EXPECT_TRUE(project.hint_for("a.Old").find("Old.class' has it only in compiled form") !=
              std::string::npos);
  EXPECT_TRUE(project.hint_for("search.Star").find("search.jar'") != std::string::npos);
  EXPECT_TRUE(project.hint_for("Env").ends_with("Env.java' declares example.Env"));
  EXPECT_TRUE(project.hint_for("None").starts_with("no .java file declares it"));
}

TEST(ProjectSources, ThatAreNotUtf8AreLatin1) {
  ProjectFolder project;
  project.with("A.java",
               "class A { // gr\xF6\xDF\n static void main() { String caf\xE9 = \"\xE9\";"
               "System.out.print(caf\xE9 + caf\xE9.length() + caf\xE9.equals(\"\xE8\")); } }");
  EXPECT_EQ(project.output_of("A"), "é1false");
}

TEST(ProjectFiles, CanBeRead) {
  ProjectFolder project;
  project.with("app/maps/one.txt", "2 x\r\n\nlast");
  EXPECT_EQ(
      project.outcome(
          "BufferedReader r = new BufferedReader(new FileReader(\"maps/one.txt\"));"
          "for (String line; (line = r.readLine()) != null;) { show(\"[\" + line + \"]\"); }"
          "show(new Scanner(new File(\"maps\", \"one.txt\")).nextInt());"
          "show(Files.readAllLines(Path.of(\".\", \"maps/one.txt\")).size());"
          "show(new File(\"none\").exists());"
          "try { new FileReader(\"none\"); } catch (IOException e) { show(e.getMessage()); }"),
      "[2 x][][last]23falsenone (No such file or directory)");
}

TEST(ProjectFiles, AreTheOnlyOnesThatCan) {
  ProjectFolder project;
  project.with("app/log", "old").with("app2/other", "text");
  fs::create_symlink(project.root() / "app2/other", project.root() / "app/link");
  for (const std::string& name :
       std::vector<std::string>{"../app2/other", "link", project.root() / "app2/other"}) {
    EXPECT_EQ(project.outcome("new FileReader(\"" + name + "\");"),
              "unsupported at 2: reading '" + name + "', which is outside the project's folder");
  }
  EXPECT_EQ(project.outcome("new FileReader(\".\");"),
            "unsupported at 2: reading '.', which is not a small, plain file");
  EXPECT_EQ(project.outcome("show(new FileReader(\"log\").read()); new FileWriter(\"./log\");"
                            "new FileReader(\"log\");"),
            "111unsupported at 2: reading 'log', which the program has written");
  EXPECT_EQ(project.outcome("new FileWriter(new File(\"log\" + System.nanoTime())); show(1);"),
            "1");
}

}  // namespace
}  // namespace doxa::java::testing
