-- Settings last for one transaction, so that PgBouncer's transaction mode changes nothing.
--
-- Tables swing between empty and millions of rows faster than their statistics do, and to a planner that takes a table
-- for empty, reading a whole index costs no more than finding a key. So no plan is left to costs. These settings rule
-- out table scans, sorts and all joins but nested loops, and each statement is spelled so that one plan remains:
--
--   a = ANY (ARRAY[b])     finds what a = b finds. In a join it gives no reason to read the index on a from end to
--                          end, so the table can only be the inner side. Beside ORDER BY a, it keeps a in the order.
--   ORDER BY               names the first column of the index that is meant, where another index holds the key too.
--   state = (SELECT 'x')   hides the state from the partial indexes, which could otherwise be read whole.
--   LATERAL (... LIMIT)    is run once for each key, as is one with OFFSET 0.
--
-- PostgresPlansTest measures every statement under misleading statistics.

-- name: begin
-- A statement that follows a lock must see what the lock's last holder committed, whatever the server's default is.
BEGIN ISOLATION LEVEL READ COMMITTED;

-- name: begin-write
-- A process that is suspended mid-transaction must not keep its locks.
SELECT set_config('plan_cache_mode', 'force_generic_plan', true),
       set_config('enable_seqscan', 'off', true),
       set_config('enable_bitmapscan', 'off', true),
       set_config('enable_hashjoin', 'off', true),
       set_config('enable_mergejoin', 'off', true),
       set_config('enable_sort', 'off', true),
       set_config('jit', 'off', true),
       set_config('statement_timeout', '10s', true),
       set_config('idle_in_transaction_session_timeout', '5s', true),
       CASE WHEN current_setting('synchronous_commit') = 'off' THEN set_config('synchronous_commit', 'on', true) END;

-- name: begin-read
SELECT set_config('plan_cache_mode', 'force_custom_plan', true),
       set_config('enable_seqscan', 'off', true),
       set_config('enable_bitmapscan', 'off', true),
       set_config('enable_hashjoin', 'off', true),
       set_config('enable_mergejoin', 'off', true),
       set_config('enable_sort', 'off', true),
       set_config('jit', 'off', true),
       set_config('statement_timeout', '10s', true),
       set_config('idle_in_transaction_session_timeout', '5s', true);

-- name: commit
COMMIT;
