package system

import (
	"encoding/json"
	"fmt"
	"slices"
)

// changeAccounts edits a draft of the accounts, and publishes it once it is stored: all of a statement or none. The draft
// shares each account with its readers until find or findAll copies it, so edit may change only what those two return.
func (s *System) changeAccounts(edit func(*accounts) error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	all := &accounts{List: slices.Clone(s.accounts.Load().List), isDraft: true}
	if err := edit(all); err != nil {
		return err
	}
	err := all.seal()
	if err == nil && s.save != nil {
		err = s.save(all.stored())
	}
	if err == nil {
		s.accounts.Store(all)
		s.accountChanges.Add(1)
	}
	return err
}

// AccountsVersion returns a number that grows after each change to the accounts or their grants.
func (s *System) AccountsVersion() uint64 { return s.accountChanges.Load() }

// at returns an account by its place. A draft gives its own copy, the same each time.
func (all *accounts) at(i int) *account {
	if all.isDraft && all.List[i].encoded != nil {
		a := *all.List[i]
		a.Grants, a.Roles = slices.Clone(a.Grants), slices.Clone(a.Roles)
		a.Endpoints, a.Tokens = slices.Clone(a.Endpoints), slices.Clone(a.Tokens)
		a.encoded, all.List[i] = nil, &a
	}
	return all.List[i]
}

// findAll is find for every account that passes a test.
func (all *accounts) findAll(wanted func(*account) bool) (found []*account) {
	for i, a := range all.List {
		if wanted(a) {
			found = append(found, all.at(i))
		}
	}
	return found
}

// seal ends a draft, and encodes the accounts that it may have changed.
func (all *accounts) seal() (err error) {
	all.isDraft = false
	for _, a := range all.List {
		if a.encoded == nil {
			if a.encoded, err = json.Marshal(a); err != nil {
				return err
			}
		}
	}
	return nil
}

// stored returns the JSON of sealed accounts.
func (all *accounts) stored() []byte {
	const frameBytes = 64
	size := frameBytes
	for _, a := range all.List {
		size += len(a.encoded) + len(",")
	}
	text := fmt.Appendf(make([]byte, 0, size), `{"format":%d,"accounts":[`, accountsFormat)
	for i, a := range all.List {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, a.encoded...)
	}
	return append(text, "]}"...)
}
