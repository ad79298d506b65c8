package udf

import (
	"context"
	"path"
	"slices"
	"strings"

	"bourse/plan/texts"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/udf/profile"
)

// The parameters that profile() and advise_partitioning() share.
var (
	subjectTable  = Parameter{Name: "data", Kind: TableParameter, Synonyms: []string{"table", "source", "input"}, Summary: "the table; a file's path may stand in its place"}
	subjectPath   = Parameter{Name: "path", NotNull: true, Synonyms: []string{"file"}, Summary: "a file under --files, instead of a table; the options of read_file() may go with it"}
	subjectSample = Parameter{
		Name: "sample", Kind: IntegerParameter, Default: "100000", Range: Range{Min: 100, Max: 1e6},
		Synonyms: []string{"sample_rows", "sample_size", "rows"}, Summary: "the most rows to sample, and the most values to count exactly in a column",
	}
)

// profileSubject is the table or file that a call is about.
type profileSubject struct {
	Arguments
	// read is the call of read_file() for a file.
	read Call
	// from is the subject as it may follow FROM, and name a word for it.
	from, name string
	inputs     []Input
}

func matchSubject(signature *Signature, call Call) (*profileSubject, error) {
	written := call.Arguments
	// A path may come first, where the table would. It is moved behind the others that go by position.
	if len(written) > 0 && written[0].Name == "" && written[0].Table == nil && !written[0].Bare {
		call.Arguments = slices.Clone(written)
		call.Arguments[0].Name = subjectPath.Name
		for i := 1; i < min(len(written), signature.Positional) && written[i].Name == ""; i++ {
			call.Arguments[i].Name = signature.Parameters[i].Name
		}
	}
	var options []Argument
	if !slices.ContainsFunc(written, func(a Argument) bool { return a.Table != nil }) {
		options = takeFileOptions(signature, &call)
	}
	arguments, err := signature.Match(call)
	switch {
	case err != nil:
		return nil, err
	case arguments.Given(subjectTable.Name) == arguments.Given(subjectPath.Name):
		return nil, signature.Errorf("give one table or one file: %s(TABLE name) or %[1]s('file.csv')", signature.Function)
	case arguments.Given(subjectPath.Name) && !call.MayReadFiles:
		return nil, sqlerr.New(sqlerr.PrivilegeRequired, "Access denied; %s() of a file needs the FILE privilege", signature.Function)
	case arguments.Given(subjectPath.Name):
		return fileSubject(arguments, call, options), nil
	}
	position, fields := arguments.Table(subjectTable.Name)
	input := Input{Argument: position}
	for i, field := range fields {
		input.Columns = append(input.Columns, InputColumn{Field: i, Type: field.Type})
	}
	subject := &profileSubject{Arguments: arguments, from: call.Arguments[position].From, name: "data", inputs: []Input{input}}
	if !strings.Contains(subject.from, "(") {
		subject.name = subject.from[strings.LastIndex(subject.from, ".")+1:]
	}
	return subject, nil
}

// takeFileOptions removes from a call the named arguments that only read_file() knows.
func takeFileOptions(signature *Signature, call *Call) (options []Argument) {
	var own []Argument
	for _, argument := range call.Arguments {
		if signature.find(argument.Name) < 0 && readFileSignature.find(argument.Name) >= 0 {
			options = append(options, argument)
		} else {
			own = append(own, argument)
		}
	}
	call.Arguments = own
	return options
}

func fileSubject(arguments Arguments, call Call, options []Argument) *profileSubject {
	file := arguments.Text(subjectPath.Name)
	call.Arguments = append([]Argument{{Constant: value.Typed{Value: value.OfText(file), Type: value.LongText}}}, options...)
	from := "read_file(" + texts.Quote(file)
	for _, option := range options {
		if given := option.Constant; !given.Value.Null {
			from += ", " + option.Name + " => " + texts.Quote(value.Format(given.Value, given.Type))
		}
	}
	name, _, _ := strings.Cut(path.Base(file), ".")
	return &profileSubject{Arguments: arguments, read: call, from: from + ")", name: name}
}

// profile reads a file in place, and a table from its input.
func (s *profileSubject) profile(ctx context.Context, inputs []storage.Source) (*profile.Table, error) {
	if err := s.Ready(); err != nil {
		return nil, err
	}
	if s.Given(subjectPath.Name) {
		source, err := s.openFile(ctx)
		if sqlerr.CodeOf(err) == sqlerr.FileNotFound {
			return nil, within(s.signature.Function+" (for a table write TABLE name)", err)
		} else if err != nil {
			return nil, err
		}
		inputs = []storage.Source{source}
	}
	return profile.Of(ctx, inputs[0], int(s.Integer(subjectSample.Name)))
}

func (s *profileSubject) openFile(ctx context.Context) (storage.Source, error) {
	file, err := ReadFile(s.read.Files).Bind(ctx, s.read)
	switch {
	case err != nil:
		return storage.Source{}, err
	case file.Scanner != nil:
		return file.Scanner.Open(ctx, storage.NewScan(file.Scanner, file.Fields), nil)
	default:
		return file.Open(ctx, nil)
	}
}
