//go:build unix

package migrations_test

import (
	"database/sql"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/airjudge/airjudge/internal/testenv"
	"github.com/airjudge/airjudge/migrations"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// Each statement is a transaction, and writes what the first release wrote.
var accountHistory = []string{
	`insert into users (name, role) values ('admin', 'admin'), ('site', 'service'), ('promoted', 'admin'), ('demoted', 'user')`,
	`insert into audit (actor_id, action, subject, detail) values
		(1, 'user.create', 'site', 'role service'), (1, 'user.create', 'promoted', 'role service'), (1, 'user.create', 'demoted', 'role admin')`,
	`insert into users (name, role) values ('by-admin', 'user'), ('by-demoted', 'user'), ('by-site', 'user'), ('by-promoted', 'user'), ('signed-up', 'user');
	insert into audit (actor_id, action, subject, detail) values
		(1, 'user.create', 'by-admin', 'role user'), (4, 'user.create', 'by-demoted', 'role user'),
		(2, 'user.create', 'by-site', 'role user'), (3, 'user.create', 'by-promoted', 'role user'),
		(1, 'user.update', 'promoted', 'role admin, disabled false'), (1, 'user.password', 'signed-up', 'reset the password')`,
	`insert into users (name, role, student_number) values ('by-roster', 'user', '1'), ('same-instant', 'user', '');
	insert into tokens (user_id, hash, kind, label) select id, 'x', 'api', 'sign-up' from users where name = 'same-instant';
	update users set student_number = '2', email = 'a@x.test' where name = 'signed-up';
	insert into audit (actor_id, action, subject, detail) values (1, 'roster.import', '', '2 students, 1 of them new')`,
}

func TestAccountsAreConfirmedAndOwnedByWhoMadeThem(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	db, err := sql.Open("pgx", testenv.Postgres(t))
	check(err)
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files)
	check(err)
	_, err = provider.UpTo(t.Context(), 1)
	check(err)
	for _, statements := range accountHistory {
		_, err = db.ExecContext(t.Context(), statements)
		check(err)
	}
	_, err = provider.Up(t.Context())
	check(err)

	var confirmed string
	check(db.QueryRowContext(t.Context(), `select string_agg(name, ' ' order by id) from users where confirmed`).Scan(&confirmed))
	if want := "admin site promoted demoted by-admin by-demoted by-roster"; confirmed != want {
		t.Errorf("confirmed: %s; want %s", confirmed, want)
	}
	var owned string
	check(db.QueryRowContext(t.Context(), `select string_agg(u.name || ':' || s.name, ' ') from users u join users s on s.id = u.service_id`).Scan(&owned))
	if want := "by-site:site"; owned != want {
		t.Errorf("made by a service: %s; want %s", owned, want)
	}
}
