package define

import (
	"cmp"
	"context"
	"strings"

	"bourse/catalog"
	"bourse/catalog/ontology"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/query/write"
	"bourse/sqlerr"
)

// permitOntology checks a name, and a privilege on the warehouse's database.
func (d *Definer) permitOntology(name string, privilege system.Privilege) error {
	if strings.EqualFold(name, ontology.ShippedName) {
		return sqlerr.New(sqlerr.WrongArguments, "The ontology '%s' is the one that Bourse ships. To extend it, create one of another name", name)
	}
	return cmp.Or(d.Binder.Require(privilege, ontology.Database, ""), checkName(name, "ontology", sqlerr.BadTableName))
}

// lockOntology locks all ontologies, and the datasets too if they may change. It returns the one of some name, or nil.
func (d *Definer) lockOntology(ctx context.Context, name string, extends bool) (found *catalog.Ontology, err error) {
	err = d.lock(ctx, func(c *catalog.Snapshot) ([]int64, error) {
		ids := []int64{c.Database(ontology.Database).ID}
		if found = c.Ontology(name); extends || found != nil && len(found.Extensions) > 0 {
			for _, dataset := range c.Datasets() {
				ids = append(ids, dataset.ID)
			}
		}
		return ids, nil
	})
	return found, err
}

func (d *Definer) createOntology(ctx context.Context, s *syntax.CreateOntology) (write.Result, error) {
	if err := cmp.Or(d.permitOntology(s.Name, system.Create), d.Binder.Require(system.File, "", "")); err != nil {
		return write.Result{}, err
	}
	taken := sqlerr.New(sqlerr.TableExists, "Ontology '%s' already exists. To load it again, write CREATE OR REPLACE ONTOLOGY", s.Name)
	if !s.OrReplace && d.Statement.Catalog().Ontology(s.Name) != nil {
		return write.Result{}, d.excuse(taken, sqlerr.TableExists, s.IfNotExists)
	}
	content, err := ontology.Load(d.Writer.Files, s.From)
	if err != nil {
		return write.Result{}, err
	}
	o := &catalog.Ontology{ID: d.Statement.NewID(), Name: s.Name, From: s.From, Created: d.Binder.Builtins.Now.UTC(), Content: content}
	switch old, err := d.lockOntology(ctx, s.Name, len(content.Extensions) > 0); {
	case err != nil:
		return write.Result{}, err
	case old != nil && !s.OrReplace:
		return write.Result{}, d.excuse(taken, sqlerr.TableExists, s.IfNotExists)
	case old != nil:
		if err := d.permitOntology(s.Name, system.Drop); err != nil {
			return write.Result{}, err
		}
		o.ID = old.ID
	}
	before := d.Statement.Catalog().HFO()
	if err := d.Statement.PutOntology(ctx, o); err != nil {
		return write.Result{}, err
	}
	if err := d.Statement.Catalog().CheckHFO(); err != nil {
		return write.Result{}, err
	}
	return affected(o.Triples), d.followHFO(ctx, before)
}

func (d *Definer) dropOntology(ctx context.Context, s *syntax.DropOntology) error {
	if err := d.permitOntology(s.Name, system.Drop); err != nil {
		return err
	}
	o, err := d.lockOntology(ctx, s.Name, false)
	if err == nil && o == nil {
		return d.excuse(sqlerr.New(sqlerr.DoesNotExist, "ONTOLOGY %s does not exist", s.Name), sqlerr.DoesNotExist, s.IfExists)
	}
	if err != nil {
		return err
	}
	before := d.Statement.Catalog().HFO()
	if err := d.Statement.RemoveOntology(ctx, o); err != nil {
		return err
	}
	if err := d.Statement.Catalog().CheckHFO(); err != nil {
		return sqlerr.New(sqlerr.HasDependents, "Cannot drop the ontology '%s'. Without it, %v", o.Name, err)
	}
	return d.followHFO(ctx, before)
}
