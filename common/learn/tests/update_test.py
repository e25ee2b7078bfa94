"""`update`, for a clone, a download and a course from `init`."""

import shutil
import zipfile

import miniature
from harness import main
from updates import MY_TRIPLE, UpdateTest, files_of


class WithoutGit(UpdateTest):
    def test_answers_stay_and_all_else_is_new(self):
        self.learn("list")
        own = self.answer()
        self.learn("check", "triple")
        self.publish()
        said = self.learn("update", str(self.new)).out
        self.assertEqual(files_of(self.root), {**files_of(self.new), **own})
        self.assert_says(said, "starter of triple has changed", "+// corrected", "again: triple")
        self.assertNotIn("double_all", said)
        self.assertIn("passed an earlier checker", self.learn("list").out)
        self.assertIn("up to date", self.learn("update", str(self.new)).out)
        self.learn("reset", "triple", "--yes")
        self.assertEqual(self.read(miniature.TRIPLE), self.read(self.new / miniature.TRIPLE))

    def test_archives(self):
        self.publish()
        old = shutil.copytree(self.root, self.home / "old")
        for kind in ("zip", "gztar"):
            archive = shutil.make_archive(self.home / "néw course", kind, self.home, "upstream")
            self.learn("update", archive)
            self.assertEqual(files_of(self.root), files_of(self.new))
            shutil.rmtree(self.root)
            shutil.copytree(old, self.root)

    def test_a_folder_of_answers_stays_whole(self):
        self.write(f"{miniature.FOLDER}/mine.h", "// mine")
        mine = files_of(self.root / miniature.FOLDER)
        self.publish()
        self.assertIn("starter of in_parts", self.learn("update", str(self.new)).out)
        self.assertEqual(files_of(self.root / miniature.FOLDER), mine)

    def test_an_answer_outlives_its_exercise(self):
        self.learn("update", str(self.new))
        self.answer()
        shutil.rmtree(self.new / "exercises/01_hello")
        said = self.learn("update", str(self.new)).out
        self.assertEqual((self.root / miniature.TRIPLE).read_bytes(), MY_TRIPLE)
        self.assertIn(f"no longer exercises: {miniature.TRIPLE}.", said)
        self.assertNotIn("check them again", said)

    def test_an_edited_lesson_is_kept_or_backed_up(self):
        self.learn("update", str(self.new))
        self.write("lessons/01_hello/README.md", "my remarks")
        self.write("lessons/02_add/main.cu", "// my experiment")
        self.publish()
        self.assertIn("lessons/01_hello/README.md", self.learn("update", str(self.new)).out)
        self.assertEqual(self.read("lessons/02_add/main.cu"), "// my experiment")
        backup = self.read(".learn/backups/update-1/lessons/01_hello/README.md")
        self.assertEqual(backup, "my remarks")

    def test_somebody_elses_answers_do_not_come_along(self):
        before = files_of(self.root)
        self.write(self.new / miniature.TRIPLE, miniature.TRIPLE_SOLUTION)
        self.learn("update", str(self.new))
        self.assertEqual(files_of(self.root), before)

    def test_a_bad_source_changes_nothing(self):
        before = files_of(self.root)
        with zipfile.ZipFile(self.home / "escape.zip", "w") as archive:
            archive.writestr("../outside", "")
        self.write(self.home / "cut.zip", "PK\3\4 and no more")
        self.write(self.new / "exercises/01_hello/exercises.toml", "[[exercise")
        for source, status, why in (
            ([], 2, "no git clone"),
            (["nowhere"], 2, "does not exist"),
            (["."], 2, "this very course"),
            (["lessons"], 2, "holds no course"),
            (["../escape.zip"], 1, "outside of it"),
            (["../cut.zip"], 1, "damaged"),
            ([str(self.new)], 1, "exercises.toml:1"),
        ):
            self.assertIn(why, self.learn("update", *source, status=status).err)
        self.assertEqual(files_of(self.root), before)


class Clone(UpdateTest):
    def setUp(self):
        super().setUp()
        self.become_a_clone()

    def test_with_no_commits_it_moves_forward(self):
        own = self.answer()
        self.publish()
        self.assertIn("+// corrected", self.learn("update").out)
        self.assertEqual(files_of(self.root), {**files_of(self.new), **own})
        newest = self.git("rev-parse", "HEAD", cwd=self.new)
        self.assertEqual(self.git("rev-parse", "HEAD", "origin/main").split(), [newest] * 2)
        self.assertEqual(self.git("status", "-s", "-uno"), f"M {miniature.TRIPLE}")
        self.assertIn("up to date with origin/main", self.learn("update").out)

    def test_commits_and_staged_work_stay(self):
        own = self.answer()
        self.commit(self.root)
        mine = self.git("rev-parse", "HEAD")
        self.write(miniature.COPY_FAST, "// staged")
        self.git("add", miniature.COPY_FAST)
        self.write(miniature.COPY_FAST, "// later")
        self.publish()
        self.learn("update")
        own[miniature.COPY_FAST] = b"// later"
        self.assertEqual(files_of(self.root), {**files_of(self.new), **own})
        newest = self.git("rev-parse", "HEAD", cwd=self.new)
        self.assertEqual(self.git("rev-parse", "HEAD^1", "HEAD^2").split(), [mine, newest])
        self.assertEqual(self.git("status", "-s"), f"MM {miniature.COPY_FAST}")
        self.assertEqual(self.git("show", f":{miniature.COPY_FAST}"), "// staged")
        self.assertEqual((self.root / miniature.TRIPLE).read_bytes(), MY_TRIPLE)

    def test_a_download_can_update_from_git_and_a_clone_from_an_archive(self):
        download = shutil.copytree(self.root, self.home / "download")
        shutil.rmtree(download / ".git")
        head = self.git("rev-parse", "HEAD")
        self.publish()
        self.learn("update", self.new.as_uri(), cwd=download)
        self.assertEqual(files_of(download), files_of(self.new))
        self.learn("update", shutil.make_archive(self.home / "new", "zip", download))
        self.assertEqual(files_of(self.root), files_of(self.new))
        self.assertEqual(self.git("rev-parse", "HEAD"), head)

    def test_a_failed_pull_is_named(self):
        self.write(".git/MERGE_HEAD", self.git("rev-parse", "HEAD"))
        self.assertIn("git merge --abort", self.learn("update", status=1).err)


if __name__ == "__main__":
    main()
