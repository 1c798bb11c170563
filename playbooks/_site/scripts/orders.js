import { euros, find, load, sum } from './shop.js';

const MONTH_NAME = new Intl.DateTimeFormat('en', { month: 'long', year: 'numeric', timeZone: 'UTC' });

function monthOf(order) {
  return order.date.slice(0, 'yyyy-mm'.length);
}

function exportCsv(month, orders) {
  const rows = [Object.keys(orders[0]), ...orders.map(Object.values)];
  const file = new Blob(
    rows.map((cells) => `${cells.join(',')}\r\n`),
    { type: 'text/csv' },
  );
  const link = document.createElement('a');

  link.href = URL.createObjectURL(file);
  link.download = `orders-${month}.csv`;
  link.click();
}

function addRow(month, orders) {
  const row = find('tbody').insertRow();

  row.innerHTML = `
    <th scope="row">${MONTH_NAME.format(new Date(month))}</th>
    <td>${orders.map(({ plant }) => plant).join(', ')}</td>
    <td>${orders.length}</td>
    <td>${euros(sum(orders.map(({ total }) => total)))}</td>
    <td><button class="quiet">Export CSV</button></td>`;
  row.querySelector('button').addEventListener('click', () => exportCsv(month, orders));
}

if (localStorage.customer) {
  const orders = await load('orders');

  find('#welcome').textContent = `Welcome back, ${localStorage.customer}.`;
  for (const month of new Set(orders.map(monthOf))) {
    addRow(
      month,
      orders.filter((order) => monthOf(order) === month),
    );
  }
} else {
  location.replace('sign-in.html');
}
