//go:build linux

package e2e_test

import (
	"testing"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
)

func TestCLICourse(t *testing.T) {
	server, admin := shellServer(t, stack.Languages("c"))
	kim := newShellUser(t)
	kim.typing("a long password").run("login "+server+" --signup --name kim", 0)
	mina := newShellUser(t)
	mina.typing("a long password").run("login "+server+" --signup --name mina", 0)
	admin.run("course create cs101 --title Programming --open", 0, "open to anyone")
	admin.run("course enrol cs101 kim --role teacher", 0, "teacher")
	mina.run("course join cs101", 0)

	kim.write("class.csv", "학번,이름,분반\n20260001,아라,A\n", "tests/1.in", "1 2\n", "tests/1.out", "3\n")
	kim.run("course roster cs101 class.csv", 0, "1 new")
	kim.run("course enrol cs101 mina --section B", 0)
	kim.run("course sections cs101", 0, "A", "B")
	kim.run("course members cs101 --section A", 0, "아라")
	kim.run("admin create sum", 2, "--course")
	kim.run("admin create sum --course cs101", 0)
	kim.run("admin upload sum tests --visibility open", 0)
	kim.run("assignment create cs101/week --problems sum=40 --opens 2020-01-01 --due 2020-01-02 --late 2199-01-01=50", 0, "for 50%")

	mina.run("due", 0, "late, for 50%", "0 of 40")
	sent := shellJSON[wire.Submission](mina, "submit sum --answer 1=3 --assignment cs101/week", 0)
	mina.run("course grades cs101", 0, "20 L")
	kim.run("assignment extend cs101/week --user mina --due 2198-01-01", 0)
	kim.run("assignment extend cs101/week", 0, "mina", "2198-01-01 23:59")
	kim.run("assignment grades cs101/week --section B --output -", 0, "mina,,,B,40,40")
	kim.run("assignment ignore "+sent.ID, 0, "is ignored")
	kim.run("assignment penalty cs101/week mina --minutes=-5", 0, "-5")
	kim.run("assignment grade cs101/week mina --points 7 --comment Oral", 0, "7 in place of 0")
	kim.run("assignment grade cs101/week mina --restore", 0)
	kim.run("status --assignment cs101/week", 0, "mina")

	question := shellJSON[wire.Message](mina, "course ask cs101 'Why?'", 0)
	kim.run("course answer cs101 "+question.ID+" Because", 0)
	kim.run("course announce cs101 Welcome", 0)
	mina.run("course messages cs101", 0, "Because", "Welcome")

	kim.run("assignment create cs101/exam --kind exam --problems sum --due 2199-01-01 --duration 90", 2, "needs --opens")
	kim.run("assignment create cs101/exam --kind exam --problems sum --opens 2020-01-01 --due 2199-01-01 --duration 90", 0)
	mina.run("assignment start cs101/exam", 0, "90 minutes")
	kim.run("assignment participants cs101/exam", 0, "127.0.0.1")
	kim.run("assignment reopen cs101/exam mina --minutes 5", 0)
	kim.run("assignment edit cs101/exam --due 2100-01-01 --feedback tests --languages c", 0, "tests")
	kim.run("assignment release cs101/exam", 2, "time is not over")
	kim.run("assignment release cs101/exam --force", 0, "released")
	kim.run("assignment delete cs101/exam", 0)
	kim.write("room.svg", "<svg/>")
	kim.run("admin attach sum room.svg", 0, "room.svg")
	kim.run("admin attach sum room.svg --remove", 0, "0 attachments")
	kim.run("assignment similar cs101/week", 0, "0 programs compared")
	kim.run("assignment create cs101/cup --kind contest --problems sum --opens 2020-01-01 --freeze 2020-01-02 --due 2199-01-01", 0)
	mina.run("submit sum --answer 1=3 --assignment cs101/cup", 0)
	mina.run("assignment scoreboard cs101/cup", 0, "0/- ?", "Frozen since")
	kim.run("assignment feed cs101/cup --output -", 0, `"judgement_type_id":"AC"`)
	kim.run("assignment thaw cs101/cup", 2, "time is not over")
	mina.run("assignment scoreboard cs101/cup", 0, "Frozen since")
	kim.run("assignment thaw cs101/cup --force", 0, "1/")
	kim.run("course sources cs101", 0, "cs101-sources.zip")
	kim.run("course copy cs101 fall --shift-days 7", 0)
	kim.run("course show fall", 0, "fall/week", "2020-01-09")
	kim.run("course edit cs101 --archived", 0, "archived")
	kim.run("problems --search FALL", 0, "fall-sum")
}
