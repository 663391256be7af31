// Command similarity measures how fast programs are compared and, given ConPlag's folder, how well.
// That folder has labels.csv, train_pairs.csv, test_pairs.csv, version_1 and version_2.
package main

import (
	"encoding/csv"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/base/must"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/similarity"
)

func main() {
	pattern := filepath.Join("testdata", "solutions", "*", "*", "*.java")
	if len(os.Args) > 1 {
		pattern = filepath.Join(os.Args[1], "version_1", "*", "*.java")
		accuracy(os.Args[1], "version_1", "raw")
		accuracy(os.Args[1], "version_2", "template-free")
	}
	speed(must.Get(filepath.Glob(pattern)))
}

func source(path string) string { return text.Source(must.Get(os.ReadFile(path))) }

func read(source string) similarity.Program {
	program, ok := similarity.Read("java", []byte(source))
	if !ok {
		log.Fatal("a source could not be read")
	}
	return program
}

// speed takes the files over again until it has 1,000. Its baseline is the lexer alone.
func speed(files []string) {
	const programs = 1000
	sources := make([]string, programs)
	size := 0
	for i := range sources {
		sources[i] = source(files[i%len(files)])
		size += len(sources[i])
	}
	index := similarity.NewIndex(nil)
	var lexing time.Duration
	started := time.Now()
	for _, source := range sources {
		before := time.Now()
		program := read(source)
		lexing += time.Since(before)
		index.Add(program)
	}
	index.Pairs(500)
	fmt.Printf("%d Java programs, %d KiB: %.1f s, of which lexing %.1f s\n", programs, size>>10, time.Since(started).Seconds(), lexing.Seconds())
}

type labelled struct {
	name, problem string
	a, b          int
	copied        bool
}

// accuracy compares all of a problem's programs as one class, and scores the labelled pairs among them.
func accuracy(dir, version, title string) {
	indexes := map[string]*similarity.Index{}
	numbers := map[string]map[string]int{}
	var pairs []labelled
	rows := must.Get(csv.NewReader(strings.NewReader(source(filepath.Join(dir, "labels.csv")))).ReadAll())
	for _, row := range rows[1:] {
		pair := labelled{name: row[0] + "_" + row[1], problem: row[2], copied: row[3] == "1"}
		if files, _ := filepath.Glob(filepath.Join(dir, version, pair.name, "*.java")); len(files) != 2 {
			continue
		}
		if indexes[pair.problem] == nil {
			indexes[pair.problem] = similarity.NewIndex(nil)
			numbers[pair.problem] = map[string]int{}
		}
		known := numbers[pair.problem]
		for _, id := range row[:2] {
			if _, added := known[id]; !added {
				known[id] = len(known)
				indexes[pair.problem].Add(read(source(filepath.Join(dir, version, pair.name, id+".java"))))
			}
		}
		pair.a = min(known[row[0]], known[row[1]])
		pair.b = max(known[row[0]], known[row[1]])
		pairs = append(pairs, pair)
	}

	type key struct {
		problem string
		a, b    int
	}
	scores := map[key]float64{}
	for problem, index := range indexes {
		for _, p := range index.Pairs(math.MaxInt) {
			scores[key{problem, p.A, p.B}] = p.Score
		}
	}
	for _, split := range []string{"train", "test"} {
		names := source(filepath.Join(dir, split+"_pairs.csv"))
		byLabel := map[bool][]float64{}
		for _, p := range pairs {
			if strings.Contains(names, p.name) {
				byLabel[p.copied] = append(byLabel[p.copied], scores[key{p.problem, p.a, p.b}])
			}
		}
		fmt.Printf("%-13s %-5s %3d copied, %3d independent: area under the curve %.3f; %d and %d would join a cluster\n",
			title, split, len(byLabel[true]), len(byLabel[false]), areaUnderCurve(byLabel[true], byLabel[false]),
			clustered(byLabel[true]), clustered(byLabel[false]))
	}
}

func clustered(scores []float64) (count int) {
	for _, score := range scores {
		if score >= similarity.ClusterScore {
			count++
		}
	}
	return count
}

// areaUnderCurve is how often a copied pair outscores an independent one, with ties as half.
func areaUnderCurve(copied, independent []float64) float64 {
	wins := 0.0
	for _, c := range copied {
		for _, i := range independent {
			switch {
			case c > i:
				wins++
			case c == i:
				wins += 0.5
			}
		}
	}
	return wins / float64(len(copied)*len(independent))
}
