import { find } from './shop.js';

const ACCOUNT = { name: 'Ada', email: 'ada@example.com', password: 'fiddle-leaf-42' };

// Coming here is also how a customer signs out.
if (localStorage.customer) {
  localStorage.removeItem('customer');
  location.reload();
}

find('form').addEventListener('submit', (event) => {
  const { email, password } = event.target.elements;

  event.preventDefault();
  if (email.value === ACCOUNT.email && password.value === ACCOUNT.password) {
    localStorage.customer = ACCOUNT.name;
    location.assign('orders.html');
  } else {
    find('[role=alert]').textContent = 'That email and password do not match.';
  }
});
