package polygon

// descriptor is what matters here of a problem.xml.
type descriptor struct {
	ShortName string `xml:"short-name,attr"`
	Names     []struct {
		Language string `xml:"language,attr"`
		Value    string `xml:"value,attr"`
	} `xml:"names>name"`
	Statements []statementFile `xml:"statements>statement"`
	Judging    struct {
		InputFile  string `xml:"input-file,attr"`
		OutputFile string `xml:"output-file,attr"`
		Runs       int    `xml:"run-count,attr"`
		// Percent makes a checker's points a share of the test's.
		Percent  bool      `xml:"treat-points-from-checker-as-percent,attr"`
		Testsets []testset `xml:"testset"`
	} `xml:"judging"`
	Resources   []resource `xml:"files>resources>file"`
	Executables []asset    `xml:"files>executables>executable"`
	Checker     *asset     `xml:"assets>checker"`
	Interactor  *asset     `xml:"assets>interactor"`
	Validators  []asset    `xml:"assets>validators>validator"`
	// Validator is where packages have theirs that date from when there could be only one.
	Validator []asset `xml:"assets>validator"`
	Solutions []asset `xml:"assets>solutions>solution"`
}

type statementFile struct {
	Language string `xml:"language,attr"`
	Path     string `xml:"path,attr"`
	Type     string `xml:"type,attr"`
	Charset  string `xml:"charset,attr"`
}

type testset struct {
	Name          string  `xml:"name,attr"`
	TimeMS        int     `xml:"time-limit"`
	MemoryBytes   int64   `xml:"memory-limit"`
	Count         int     `xml:"test-count"`
	InputPattern  string  `xml:"input-path-pattern"`
	AnswerPattern string  `xml:"answer-path-pattern"`
	Tests         []test  `xml:"tests>test"`
	Groups        []group `xml:"groups>group"`
}

type test struct {
	Sample bool    `xml:"sample,attr"`
	Group  string  `xml:"group,attr"`
	Points float64 `xml:"points,attr"`
	// Command makes the input. That is its output, or else the file FromFile, of several that it writes.
	Command  string `xml:"cmd,attr"`
	FromFile string `xml:"from-file,attr"`
}

type group struct {
	Name         string  `xml:"name,attr"`
	Points       float64 `xml:"points,attr"`
	Policy       string  `xml:"points-policy,attr"`
	Dependencies []struct {
		Group string `xml:"group,attr"`
	} `xml:"dependencies>dependency"`
}

// resource is a file that is compiled with programs.
type resource struct {
	Path   string `xml:"path,attr"`
	Assets []struct {
		Name string `xml:"name,attr"`
	} `xml:"assets>asset"`
}

// asset is a program.
type asset struct {
	Tag    string `xml:"tag,attr"`
	Source struct {
		Path string `xml:"path,attr"`
		Type string `xml:"type,attr"`
	} `xml:"source"`
}
