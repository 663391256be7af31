// Package bundle finds the problem packages in an upload, which may be a whole contest, and has each read by its format.
package bundle

import (
	"cmp"
	"context"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/formats/icpc"
	"github.com/airjudge/airjudge/internal/formats/polygon"
)

// MaxPackages bounds the packages of one upload.
const MaxPackages = 100

// Member is one package of an upload.
type Member struct {
	// Root is its folder, with which the names of its Files still start.
	Root    string
	Files   []archive.File
	polygon bool
}

// Read's error is the disk's; what is wrong with the package is in its Errors.
func (m Member) Read(ctx context.Context, spool *blob.Spool) (*icpc.Package, error) {
	if m.polygon {
		return polygon.Read(ctx, spool, m.Files, m.Root)
	}
	return icpc.Read(ctx, spool, m.Files)
}

// rootOf returns the folder of a file that marks a package.
func rootOf(name string) (root string, isPolygon, isMark bool) {
	folder, base := path.Split(name)
	isPolygon = strings.EqualFold(base, polygon.Descriptor)
	return strings.TrimSuffix(folder, "/"), isPolygon, isPolygon || strings.EqualFold(base, "problem.yaml")
}

// HasPackage reports whether files hold any package.
func HasPackage(files []archive.File) bool {
	return slices.ContainsFunc(files, func(file archive.File) bool {
		_, _, isMark := rootOf(file.Name)
		return isMark
	})
}

// Split returns the packages in the contest's order, or else in that of their folders. What lies within a package is
// never another. Files with no package come back as one member, whose Read says what they lack. A refusal is an *archive.Error.
func Split(ctx context.Context, spool *blob.Spool, files []archive.File) ([]Member, error) {
	files = apartByArchive(files)
	roots := map[string]*Member{}
	for _, file := range files {
		root, isPolygon, isMark := rootOf(file.Name)
		// A folder with both files has been converted from Polygon's format.
		if isMark && (roots[root] == nil || !isPolygon) {
			roots[root] = &Member{Root: root, polygon: isPolygon}
		}
	}
	if len(roots) == 0 {
		return []Member{{Files: files}}, nil
	}
	for _, file := range files {
		if member := outermost(roots, file.Name); member != nil {
			member.Files = append(member.Files, file)
		}
	}
	var members []Member
	for _, root := range slices.SortedFunc(maps.Keys(roots), problem.CompareNatural) {
		if len(roots[root].Files) > 0 {
			members = append(members, *roots[root])
		}
	}
	if len(members) > MaxPackages {
		finding := archive.Finding("", "too_many_packages", "the upload holds %d packages, and may hold at most %d", len(members), MaxPackages)
		return nil, &archive.Error{Findings: []problem.Finding{finding}, TooLarge: true}
	}
	if len(members) == 1 {
		return members, nil
	}
	return members, sortAsListed(ctx, spool, files, members)
}

func outermost(roots map[string]*Member, name string) *Member {
	if member := roots[""]; member != nil {
		return member
	}
	for end, letter := range name {
		if member := roots[name[:end]]; letter == '/' && member != nil {
			return member
		}
	}
	return nil
}

// apartByArchive gives each uploaded archive a folder, where several hold packages. Their files would mix otherwise.
func apartByArchive(files []archive.File) []archive.File {
	holders := map[string]bool{}
	for _, file := range files {
		if _, _, isMark := rootOf(file.Name); isMark && !strings.Contains(file.Part, "/") && file.Part != file.Name {
			holders[file.Part] = true
		}
	}
	if len(holders) < 2 {
		return files
	}
	files = slices.Clone(files)
	for i, file := range files {
		if holders[file.Part] {
			files[i].Name = archive.Stem(file.Part) + "/" + file.Name
		}
	}
	return files
}

// listings has, for each file that lists a contest's problems, what matches the name of one. They only give an order.
var listings = map[string]*regexp.Regexp{
	"problems.yaml": regexp.MustCompile(`(?m)^[ \t-]*(?:id|short-name):[ \t]*["']?([\w.-]+)`),
	"contest.xml":   regexp.MustCompile(`<problem\s[^<>]*url="[^"]*/([\w.-]+)/?"`),
}

func sortAsListed(ctx context.Context, spool *blob.Spool, files []archive.File, members []Member) error {
	const longestListing = 1 << 20
	i := slices.IndexFunc(files, func(file archive.File) bool { return listings[path.Base(file.Name)] != nil && file.Broken == "" })
	if i < 0 {
		return nil
	}
	content, err := blob.ReadPrefix(ctx, spool, files[i].Content, longestListing)
	if err != nil {
		return err
	}
	places := map[string]int{}
	listed := listings[path.Base(files[i].Name)].FindAllSubmatch(text.Decode(content), -1)
	for place, name := range listed {
		places[string(name[1])] = place + 1
	}
	placeOf := func(m Member) int { return cmp.Or(places[path.Base(m.Root)], len(listed)+1) }
	slices.SortStableFunc(members, func(a, b Member) int { return placeOf(a) - placeOf(b) })
	return nil
}
