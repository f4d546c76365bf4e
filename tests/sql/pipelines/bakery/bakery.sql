CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, cents INTEGER);
CREATE TABLE sales (
  id INTEGER PRIMARY KEY, shop TEXT, product_id INTEGER REFERENCES products,
  sold_on TEXT, quantity INTEGER, discount INTEGER, state TEXT
);
CREATE TABLE new_sales AS SELECT * FROM sales;
INSERT INTO products VALUES (1, 'roll', 90), (2, 'bun', 120), (3, 'rye', 340), (4, 'tart', 410), (5, 'pie', 650);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 120)
INSERT INTO new_sales
SELECT i, 'shop ' || (i % 3), 1 + i * 7 % 5, date('2024-03-01', (i * i % 13) || ' days'), i % 7 - 1,
       iif(i % 4, NULL, i % 9 * 5), iif(i % 11, 'paid', 'void')
FROM n;
INSERT INTO sales SELECT * FROM new_sales WHERE id <= 100;
DELETE FROM new_sales WHERE id <= 90;
