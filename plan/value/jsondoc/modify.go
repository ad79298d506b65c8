package jsondoc

import "slices"

// The paths in this file lead to one place each. Where there is no such place, the document stays as it is.

// Set puts v at path, whether or not something is there.
func (d Doc) Set(path Path, v Doc) Doc {
	if len(d.Find(path)) > 0 {
		return d.Replace(path, v)
	}
	return d.Insert(path, v)
}

// Replace puts v in place of what is at path.
func (d Doc) Replace(path Path, v Doc) Doc { return d.change(path, func(Doc) Doc { return v }) }

// Insert puts v at path if nothing is there.
func (d Doc) Insert(path Path, v Doc) Doc {
	if len(d.Find(path)) > 0 {
		return d
	}
	return d.changeParent(path, func(parent Doc, last leg) Doc {
		switch {
		case last.kind == cellLeg:
			return insertItem(parent, last.first, v)
		case parent.Kind() == Object:
			return NewObject(append(parent.Members(), Member{last.key, v}))
		default:
			return parent
		}
	})
}

// Append adds v to the end of the array at path. Any other value there becomes an array first.
func (d Doc) Append(path Path, v Doc) Doc {
	return d.change(path, func(target Doc) Doc { return NewArray(append(target.Items(), v)) })
}

// InsertItem puts v into an array at the place where path ends, and moves the later elements along.
func (d Doc) InsertItem(path Path, v Doc) Doc {
	return d.changeParent(path, func(parent Doc, last leg) Doc {
		if parent.Kind() != Array {
			return parent
		}
		return insertItem(parent, last.first, v)
	})
}

func insertItem(array Doc, at index, v Doc) Doc {
	items := array.Items()
	return NewArray(slices.Insert(items, min(max(at.in(len(items)), 0), len(items)), v))
}

// Remove takes away what is at path, unless that is the whole document.
func (d Doc) Remove(path Path) Doc {
	found := d.Find(path)
	if len(found) == 0 || found[0].place() == d.place() {
		return d
	}
	// A last step of [0] into what is no array stays where it is.
	if shorter := path[:len(path)-1]; d.Find(shorter)[0].place() == found[0].place() {
		return d.Remove(shorter)
	}
	return d.changeParent(path, func(parent Doc, last leg) Doc {
		if last.kind == memberLeg {
			return NewObject(slices.DeleteFunc(parent.Members(), func(m Member) bool { return m.Key == last.key }))
		}
		items := parent.Items()
		at := last.first.in(len(items))
		return NewArray(slices.Delete(items, at, at+1))
	})
}

func (d Doc) changeParent(path Path, edit func(parent Doc, last leg) Doc) Doc {
	last := len(path) - 1
	return d.change(path[:last], func(parent Doc) Doc { return edit(parent, path[last]) })
}

func (d Doc) change(path Path, edit func(Doc) Doc) Doc {
	if len(path) == 0 {
		return edit(d)
	}
	found := d.Find(path[:1])
	if len(found) == 0 {
		return d
	}
	if found[0].place() == d.place() {
		return d.change(path[1:], edit)
	}
	changed, _ := d.mapChildren(func(child Doc) (Doc, error) {
		if child.place() == found[0].place() {
			child = child.change(path[1:], edit)
		}
		return child, nil
	})
	return changed
}

// MergePreserve joins two documents and keeps every value of both.
func (d Doc) MergePreserve(other Doc) Doc {
	if d.Kind() != Object || other.Kind() != Object {
		return NewArray(append(d.Items(), other.Items()...))
	}
	members := d.Members()
	for key, added := range other.Children() {
		if held, found := d.Member(key); found {
			added = held.MergePreserve(added)
		}
		members = append(members, Member{key, added})
	}
	return NewObject(members)
}

// MergePatch applies a patch as RFC 7396 says.
func (d Doc) MergePatch(patch Doc) Doc {
	if patch.Kind() != Object {
		return patch
	}
	var members []Member
	if d.Kind() == Object {
		members = d.Members()
	}
	for key, change := range patch.Children() {
		members = slices.DeleteFunc(members, func(m Member) bool { return m.Key == key })
		if change != NullDoc {
			held, _ := d.Member(key)
			members = append(members, Member{key, held.MergePatch(change)})
		}
	}
	return NewObject(members)
}
