package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/query"
	"bourse/sqlerr"
)

const (
	maxUploadBytes    = 256 << 20
	maxFieldBytes     = 64 << 10
	maxFields         = 32
	uploadsPerAccount = 8
	uploadTimeout     = 10 * time.Minute
	uploadLife        = 30 * time.Minute
)

// upload is a file that waits to be loaded. It has no name on disk, so nothing else can reach it or outlive a crash.
type upload struct {
	*os.File
	id, name string
	account  catalog.Account
	bytes    int64
	started  time.Time
	forget   context.CancelFunc

	// using is held by the request that reads it, and guards the rest.
	using sync.Mutex
	// options are the last that it was read with.
	options url.Values
}

type namedInfo struct {
	fs.FileInfo
	name string
}

func (n namedInfo) Name() string { return n.name }

// Stat gives the name that the file came with, whose extension tells its format.
func (u *upload) Stat() (fs.FileInfo, error) {
	info, err := u.File.Stat()
	return namedInfo{info, u.name}, err
}

func (s *Server) upload(w http.ResponseWriter, r *http.Request, c caller) error {
	if r.ContentLength > maxUploadBytes {
		return &http.MaxBytesError{Limit: maxUploadBytes}
	}
	return s.withUploadSession(r, c, func(session *session) error {
		u, parameters, err := s.spool(w, r, c)
		if err != nil {
			return err
		}
		u.using.Lock()
		defer u.using.Unlock()
		if parameters.Has("table") {
			defer u.forget()
			return s.load(w, session, u, parameters)
		}
		if err := s.preview(w, session, u, parameters); err != nil {
			writeJSON(w, prepareError(w.Header(), err), struct {
				Error failure `json:"error"`
				ID    string  `json:"id"`
			}{failureOf(err), u.id})
		}
		return nil
	})
}

func (s *Server) withUploadSession(r *http.Request, c caller, work func(*session) error) error {
	c.service = query.ServiceUpload
	session, giveBack, err := s.borrowSession(r.Context(), c, "")
	if err != nil {
		return err
	}
	defer giveBack()
	return work(session)
}

// spool keeps a request's file, in place of the caller's oldest if there are too many.
func (s *Server) spool(w http.ResponseWriter, r *http.Request, c caller) (*upload, url.Values, error) {
	parameters, err := parseOptions(r.URL.RawQuery)
	if err != nil {
		return nil, nil, err
	}
	file, err := os.CreateTemp(s.engine.ScratchDir(), "upload-*")
	if err != nil {
		return nil, nil, err
	}
	u := &upload{File: file, id: rand.Text(), account: c.account, started: time.Now()}
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(uploadTimeout)) // It fails only if the client has left.
	r.Body = http.MaxBytesReader(w, r.Body, maxUploadBytes)
	if err := cmp.Or(os.Remove(file.Name()), u.receive(r, parameters)); err != nil {
		file.Close()
		return nil, nil, err
	}
	_ = http.NewResponseController(w).SetReadDeadline(time.Time{})
	name := cmp.Or(parameters.Get("name"), parameters.Get("filename"), u.name, "upload")
	u.name = strings.ToValidUTF8(path.Base(strings.ReplaceAll(name, `\`, "/")), "\uFFFD")
	if own := s.uploads.matching(func(other *upload) bool { return other.account == c.account }); len(own) >= uploadsPerAccount {
		slices.MinFunc(own, func(a, b *upload) int { return a.started.Compare(b.started) }).forget()
	}
	life, end := context.WithTimeout(s.stopping, uploadLife)
	u.forget = func() {
		s.uploads.remove(u.id)
		end()
	}
	s.uploads.add(u.id, u)
	context.AfterFunc(life, func() {
		s.uploads.remove(u.id)
		u.using.Lock()
		defer u.using.Unlock()
		u.Close()
	})
	return u, parameters, nil
}

// receive stores the body or, of a form, its one file. The form's other fields are added to parameters.
func (u *upload) receive(r *http.Request, parameters url.Values) (err error) {
	if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); mediaType == "multipart/form-data" {
		err = u.receiveForm(r, parameters)
	} else {
		u.bytes, err = io.Copy(u.File, r.Body)
	}
	_, isOurs := errors.AsType[*fs.PathError](err)
	switch {
	case err == nil && u.bytes == 0:
		return badRequest("The request has no file, or an empty one: send it as the body, or as a file of a form")
	case isOurs:
		return sqlerr.New(sqlerr.DiskFull, "The server could not store the file: %v", errors.Unwrap(err))
	case err != nil && sqlerr.CodeOf(explained(err)) == sqlerr.Unknown:
		return badRequest("The request's body is malformed or cut short: %.80v", err)
	default:
		return err
	}
}

func (u *upload) receiveForm(r *http.Request, parameters url.Values) error {
	form, err := r.MultipartReader()
	if err != nil {
		return err
	}
	for range maxFields {
		part, err := form.NextPart()
		switch {
		case err == io.EOF: //nolint:errorlint // A form that is cut short gives a wrapped one.
			return nil
		case err != nil:
			return err
		case part.FileName() == "" && part.FormName() != "file":
			var text []byte
			text, err = io.ReadAll(http.MaxBytesReader(nil, part, maxFieldBytes))
			parameters.Add(part.FormName(), string(text))
		case u.bytes > 0:
			return badRequest("The form has several files: send one at a time")
		default:
			u.name = part.FileName()
			u.bytes, err = io.Copy(u.File, part)
		}
		if err != nil {
			return err
		}
	}
	return badRequest("The form has more than %d fields", maxFields-1)
}

var errNoUpload = refusal(http.StatusNotFound, sqlerr.FileNotFound, "There is no such upload: it was loaded, or has expired")

func (s *Server) ownUpload(r *http.Request, c caller) (*upload, error) {
	if u, found := s.uploads.find(r.PathValue("id")); found && u.account == c.account {
		return u, nil
	}
	return nil, errNoUpload
}

// withUpload makes a route for one of the caller's uploads. Its parameters may be in the URL, a form or a JSON object.
func (s *Server) withUpload(serve func(http.ResponseWriter, *session, *upload, url.Values) error) handler {
	return s.withCaller(func(w http.ResponseWriter, r *http.Request, c caller) error {
		u, err := s.ownUpload(r, c)
		if err != nil {
			return err
		}
		parameters, members, err := readArguments(w, r)
		if err != nil {
			return err
		}
		for name, given := range members {
			typed, err := parameterOf(given)
			if err != nil {
				return err
			}
			if !typed.Value.Null {
				parameters.Set(name, value.Format(typed.Value, typed.Type))
			}
		}
		return s.withUploadSession(r, c, func(session *session) error {
			u.using.Lock()
			defer u.using.Unlock()
			if _, err := s.ownUpload(r, c); err != nil { // A second click must not append it twice.
				return err
			}
			return serve(w, session, u, parameters)
		})
	})
}

func (s *Server) forgetUpload(w http.ResponseWriter, r *http.Request, c caller) error {
	u, err := s.ownUpload(r, c)
	if err == nil {
		u.forget()
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}
