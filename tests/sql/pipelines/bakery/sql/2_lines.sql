create view sale_lines as
select s.id, s.shop, s.sold_on,
       s.quantity * p.cents - coalesce(s.discount, 0) as cents  -- discounts are optional
  from sales s
  join products p on p.id = s.product_id
 where s.state <> 'void'
   and p.cents > 120;
