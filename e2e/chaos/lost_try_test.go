//go:build unix

package chaos

// Most jobs are over so soon that a fault seldom meets one. So each job of the rarer kinds also loses its first try at
// the worst moment: a trigger has its final write match no row, as if the lease had just gone to another worker.
// Whatever the try stored on the way stays, and the job comes due again when the lease runs out.

import (
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/airjudge/airjudge/internal/domain/job"
)

var rarerKinds = []job.Kind{job.Import, job.Inquiry, job.Prepare, job.Search, job.Explain, job.Group, job.Challenge, job.Compare}

// The lost try is an extra one, numbered 0, so that the job keeps its five for the faults.
// On an insert old is null, and the function only sets that up. A search ends by becoming an explanation,
// and any other job by being deleted.
const loseFirstTries = `
	create table second_tries (kind text not null);
	create function lose_first_try() returns trigger language plpgsql as $$
	begin
		if old.tries = 0 then
			return null;
		end if;
		if old.tries > 0 then
			insert into second_tries values (old.kind);
		end if;
		if tg_op = 'DELETE' then
			return old;
		end if;
		new.tries = -1;
		return new;
	end $$;
	create trigger add_a_try before insert on jobs for each row
		when (new.kind not in ('grade', 'webhook')) execute function lose_first_try();
	create trigger lose_first_end before delete on jobs for each row
		when (old.kind not in ('grade', 'webhook')) execute function lose_first_try();
	create trigger lose_first_step before update on jobs for each row
		when (old.kind <> new.kind) execute function lose_first_try()`

func (c *cluster) loseFirstTries() {
	conn := must(pgx.Connect(c.t.Context(), c.DatabaseURL))(c.t)
	defer conn.Close(c.t.Context())
	must(conn.Exec(c.t.Context(), loseFirstTries))(c.t)
}

func (c *cluster) expectSecondTries() {
	ended := c.column(`select distinct kind from second_tries`)
	for _, kind := range rarerKinds {
		if !slices.Contains(ended, string(kind)) {
			c.t.Errorf("no job of the kind %s ended after a lost try", kind)
		}
	}
}
