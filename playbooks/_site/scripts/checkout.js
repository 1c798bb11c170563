import { find, saveBasket } from './shop.js';

find('form').addEventListener('submit', (event) => {
  const { name, country, delivery, gift } = Object.fromEntries(new FormData(event.target));

  event.preventDefault();
  saveBasket({});
  find('main').innerHTML = '<div class="panel narrow"><h1></h1><p></p></div>';
  find('h1').textContent = `Thank you, ${name}`;
  find('main p').textContent = `${delivery} delivery to ${country}${gift ? ', wrapped as a gift' : ''}.`;
});
