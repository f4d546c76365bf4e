CREATE TABLE takings AS
SELECT shop, COUNT(DISTINCT sold_on) AS days, SUM(cents) AS cents
FROM sale_lines
GROUP BY shop;

CREATE VIEW best_days AS
SELECT sold_on, MAX(cents) AS largest FROM sale_lines GROUP BY sold_on HAVING COUNT(*) >= 8;
