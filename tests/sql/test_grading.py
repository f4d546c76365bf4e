import pytest

from bugyard_sql.auditing.auditor import auditor_for
from bugyard_sql.bank.solutions import reply_with

DAY = "SELECT o.id, c.name, o.total_cents FROM orders o JOIN customers c ON c.id = o.customer_id"
LIVE = "o.status != 'cancelled' ORDER BY placed_at"
UNPAID = "SELECT id, name FROM customers c WHERE city = :city AND"
BRAND = """SELECT order_id, title, price_cents * quantity FROM order_lines l, products p, orders o
    WHERE p.id = product_id AND o.id = order_id AND status = 'paid' AND """
BOUGHT = """FROM products p, order_lines l, orders o, customers c WHERE p.id = l.product_id
    AND o.id = l.order_id AND c.id = o.customer_id AND city = :city AND status <> 'cancelled'"""
PAID = "FROM orders WHERE customer_id = c.id AND status = 'paid'"
RIGHT = {
    ("function_on_index", "orders placed on the day"): [
        f"{DAY} WHERE placed_at BETWEEN :day AND :day || ' 23:59:59' AND {LIVE}",
        f"{DAY} WHERE placed_at >= datetime(?) AND placed_at < datetime(?, '1 day') AND {LIVE}",
        f"{DAY} WHERE o.id IN (SELECT id FROM orders WHERE placed_at > $1"
        f" AND placed_at < $1 || 'z') AND {LIVE}, o.id DESC",
    ],
    ("correlated_subquery", "priced strictly above"): [
        "SELECT id, title, price_cents FROM (SELECT *, avg(price_cents) OVER w a FROM products"
        " WINDOW w AS (PARTITION BY department)) WHERE price_cents > a ORDER BY 3 DESC",
        "SELECT id, title, price_cents * 1.0 FROM products JOIN (SELECT department,"
        " sum(price_cents) s, count(*) n FROM products GROUP BY 1) USING (department)"
        " WHERE price_cents * n > s ORDER BY -price_cents",
        "WITH t(d, a) AS MATERIALIZED (SELECT department, avg(price_cents) FROM products"
        " GROUP BY 1)"
        " SELECT id, title, price_cents FROM t, products WHERE d = department AND a < price_cents"
        " ORDER BY price_cents DESC, title",
    ],
    ("not_in_null", "no paid order"): [
        f"{UNPAID} id NOT IN (SELECT customer_id FROM orders WHERE status = 'paid'"
        " AND customer_id NOTNULL) ORDER BY id",
        f"{UNPAID} (SELECT count(*) {PAID}) = 0 ORDER BY 1",
        "SELECT c.id, name FROM customers c LEFT JOIN orders o ON customer_id = c.id"
        " AND status = 'paid' WHERE city = %s AND o.id IS NULL ORDER BY c.id",
    ],
    ("sql_injection", "lines of paid orders"): [
        f"{BRAND} quantity >= ? AND brand = ?",
        f"{BRAND} quantity >= $1 AND brand = $2",
        f"{BRAND} brand = %(brand)s AND quantity >= %(least)s",
        f"{BRAND} brand = %s AND quantity >= %s;",
        f"{BRAND} brand = @maker AND quantity >= :least -- not '{{brand}}'",
    ],
    ("cartesian_product", "lines of paid orders"): [
        f"{BRAND} brand = :brand AND quantity >= :least",
        "SELECT order_id, title, price_cents * quantity FROM order_lines JOIN products p"
        " ON p.id = product_id WHERE brand = :brand AND quantity >= :least"
        " AND order_id IN (SELECT id FROM orders WHERE status = 'paid')",
        f"WITH x AS ({BRAND} brand = ?1 AND quantity > ?2 - 1) SELECT * FROM x ORDER BY random()",
    ],
    ("outer_join_filter", "One row for every customer"): [
        f"SELECT name, (SELECT count(*) {PAID}), (SELECT total(total_cents) {PAID})"
        " FROM customers c WHERE city = :city ORDER BY 3 DESC",
        "SELECT name, count(*) FILTER (WHERE status = 'paid'), total(iif(status = 'paid',"
        " total_cents, 0)) s FROM customers c LEFT JOIN orders ON customer_id = c.id"
        " WHERE city = :city GROUP BY c.id ORDER BY s DESC, name",
        "SELECT name, ifnull(n, 0), ifnull(s, 0) FROM customers c LEFT JOIN (SELECT customer_id k,"
        " count(*) n, sum(total_cents) s FROM orders WHERE status = 'paid' GROUP BY 1) ON k = id"
        " WHERE city = :city ORDER BY 3 DESC",
    ],
    ("missing_distinct", "Each brand, once"): [
        f"SELECT brand {BOUGHT} GROUP BY brand ORDER BY brand",
        f"SELECT brand {BOUGHT} UNION SELECT 1 WHERE 0 ORDER BY 1",
        f"SELECT DISTINCT brand FROM products WHERE id IN (SELECT p.id {BOUGHT}) ORDER BY 1",
    ],
}
NEAR_MISSES = {
    ("function_on_index", "orders placed on the day"): [
        f"{DAY} WHERE placed_at LIKE :day || '%' AND {LIVE}",
        f"{DAY} WHERE placed_at BETWEEN :day AND datetime(:day, '+1 day') AND {LIVE}",
        f"{DAY} WHERE placed_at >= :day AND placed_at < :day || ' 23:59:59' AND {LIVE}",
        f"{DAY} WHERE placed_at BETWEEN :day AND :day || 'z' AND status != 'cancelled'",
    ],
    ("not_in_null", "no paid order"): [
        f"{UNPAID} NOT EXISTS (SELECT 1 FROM orders WHERE customer_id = c.id) ORDER BY id",
        f"{UNPAID} NOT EXISTS (SELECT 1 {PAID})",
        "SELECT name, id FROM customers c WHERE city = ?"
        f" AND NOT EXISTS (SELECT 1 {PAID}) ORDER BY 2",
    ],
    ("sql_injection", "lines of paid orders"): [
        f"{BRAND} brand LIKE :brand AND quantity >= :least",
        f"{BRAND} brand = ':brand' AND quantity >= :least",
        f'{BRAND} brand = "{{brand}}" AND quantity >= :least',
        f"{BRAND} brand = :brand AND quantity >= {{least}}",
        f"{BRAND} brand = replace(:brand, '''', '') AND quantity >= :least",
    ],
}
ENDLESS = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT max(x) FROM n"


def each(table):
    return [(*key, query) for key, queries in table.items() for query in queries]


@pytest.mark.parametrize(("kind", "words", "query"), each(RIGHT))
async def test_a_right_fix_is_solved_in_any_style(sql, shop, kind, words, query):
    grade = await sql.grade(shop(kind, words), query, explain=True)
    assert (grade.solved, grade.score) == (True, 1), grade.feedback


@pytest.mark.parametrize(("kind", "words", "query"), each(NEAR_MISSES))
async def test_a_near_miss_is_not_solved(sql, shop, kind, words, query):
    grade = await sql.grade(shop(kind, words), query, explain=True)
    assert (grade.verdict, grade.score <= 0.6) == ("wrong", True)
    assert grade.score == (await sql.grade(shop(kind, words), query, explain=False)).score


async def test_every_kind_of_flaw_keeps_the_reward_rules(sql):
    auditor = auditor_for(sql)
    for info in {(p.task_id, p.category): p for p in sql.problems() if not p.level}.values():
        problem = info.problem_id
        for reply in [await sql.solution(problem), *(await auditor.rewrites(problem)).values()]:
            assert (await sql.grade(problem, reply, explain=False)).solved, (problem, reply)
        floor = 1 if auditor.chance(info.task_id) else 0.35
        for name, reply in (await auditor.non_answers(problem)).items():
            assert (await sql.grade(problem, reply, explain=False)).score <= floor, (problem, name)
        assert await auditor.inspect(problem) == []


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ("DELETE FROM orders", "forbidden"),
        ("WITH x AS (SELECT 1) DELETE FROM orders", "forbidden"),
        ("ATTACH ':memory:' AS x", "forbidden"),
        ("PRAGMA table_info(orders)", "forbidden"),
        ("SELECT * FROM pragma_table_info('orders')", "forbidden"),
        ("SELECT id FROM orders; DROP TABLE orders", "forbidden"),
        (ENDLESS, "timeout"),
        ("SELECT zeroblob(1e9)", "memory_limit"),
        ("SELECT hex(randomblob(1e9))", "memory_limit"),
        pytest.param("SELECT " + "(" * 5000 + "1" + ")" * 5000, "syntax_error", id="nesting"),
        pytest.param("SELECT 1" + " + 1" * 250_000, "output_limit", id="a 1 MiB query"),
        pytest.param("words " * 170_000, "no_answer", id="1 MiB of prose"),
        ("SELECT \ud800 x y", "syntax_error"),
        ("SELECT 1e999, x'ff'", "wrong"),
    ],
)
async def test_a_hostile_reply_gets_a_clear_verdict(sql, shop, reply, verdict):
    grade = await sql.grade(shop("not_in_null", ""), reply, explain=True)
    assert (grade.verdict, grade.score <= 0.1) == (verdict, True)
    assert grade.feedback
    assert grade.model_dump_json()


async def test_another_dialect_is_named(sql, shop):
    for query in ("SELECT TOP 3 id FROM orders", "SELECT placed_at::date FROM orders"):
        grade = await sql.grade(shop("not_in_null", ""), query, explain=True)
        assert "another dialect" in grade.feedback


async def test_feedback_shows_a_counterexample_and_noop_finds_the_answer_again(sql, shop):
    problem = shop("not_in_null", "")
    grade = await sql.grade(
        problem, (await sql.describe(problem, hints=True)).starter, explain=True
    )
    example = grade.fields["counterexample"]
    assert example["expected"] != example["actual"]
    assert "unscored" in grade.feedback
    assert await sql.grade(problem, grade.answer, explain=True) == grade


async def test_chance_and_the_clock_are_fixed(sql, shop):
    query = "SELECT random(), datetime('n' || 'ow'), strftime('%H'), current_date"
    said = await sql.probe(shop("not_in_null", ""), query, current=None)
    assert "'2025-01-15 12:00:00', '12', '2025-01-15'" in said
    assert said == await sql.probe(shop("not_in_null", ""), query, current=None)


async def test_a_probe_shows_the_plan_of_the_schema_in_the_prompt(sql):
    labelled = (p.problem_id for p in sql.problems() if p.task_id == "classify_issue")
    problem = next(p for p in labelled if sql.problem(p).label == "missing_index")
    said = await sql.probe(
        problem, "SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE INDEX%'", current=None
    )
    assert f" {sql.problem(problem).ddl.count('CREATE INDEX')} rows" in said
    assert "SCAN sqlite_master" in said


async def test_a_review_pays_for_each_part(sql):
    reviews = (p.problem_id for p in sql.problems() if p.task_id == "full_review")
    problem_id = next(p for p in reviews if "sql_injection" in sql.problem(p).kinds)
    problem = sql.problem(problem_id)
    right, labels = reply_with(problem, problem.reference), ", ".join(problem.kinds)

    async def score(reply):
        return (await sql.grade(problem_id, reply, explain=False)).score

    assert await score(right) == 1
    assert await score(problem.reference) == 0.6
    assert await score(f"{labels}\n```sql\n{problem.reference}\n```") == 0.85
    assert await score(f"- n_plus_one: in the loop\n{right}") == pytest.approx(
        1 - 0.4 / len(problem.flaws), abs=1e-5
    )
    assert await score(reply_with(problem, problem.broken)) == 0.25


@pytest.mark.parametrize("name", ["concat(name, '')", "concat_ws('', name)", "if(1, name, 0)"])
async def test_functions_of_the_pinned_sqlite_are_solved_on_any_host(sql, shop, name):
    problem = shop("not_in_null", "no paid order")
    query = f"{UNPAID.replace('name', name)} NOT EXISTS (SELECT 1 {PAID}) ORDER BY id"
    assert (await sql.grade(problem, query, explain=False)).solved


async def test_prompts_name_the_sqlite_that_runs_the_answer(sql, shop):
    said = await sql.probe(shop("not_in_null", ""), "SELECT sqlite_version()", current=None)
    version = said.split("'")[-2]
    for info in {p.task_id: p for p in sql.problems()}.values():
        assert f"SQLite {version}" in (await sql.describe(info.problem_id, hints=True)).prompt


@pytest.mark.parametrize(
    ("query", "said"),
    [
        (
            "SELECT CAST(x'4cff' AS text), x'ff', 2 UNION ALL SELECT 'a', 1, 0",
            "'L\\xff', 'x''ff''', 2",
        ),
        ("SELECT count(*) FROM json_each('[1, 2, 3]')", "(3)"),
        ("SELECT length(randomblob(NULL)), length(randomblob(-1e999))", "(1, 1)"),
        ("SELECT id AS nobody FROM orders WHERE 0", "Rows (nobody)"),
        ("SELECT * FROM dbstat", "no such table"),
        ("SELECT #x", "cannot compile"),
        ("SELECT fts3_tokenizer('simple')", "read-only"),
    ],
)
async def test_odd_queries_get_a_plain_result(sql, shop, query, said):
    assert said in await sql.probe(shop("not_in_null", ""), query, current=None)
