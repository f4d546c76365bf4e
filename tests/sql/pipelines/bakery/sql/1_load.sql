-- The till sends yesterday's sales again after an outage.
insert into sales
select * from new_sales
where id not in (select id from sales);

delete from sales where quantity <= 0;
